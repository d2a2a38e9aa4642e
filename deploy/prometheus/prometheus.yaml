global:
  scrape_interval: 10s
  evaluation_interval: 30s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: shadowright
    authorization:
      credentials_file: /run/keys/metrics-token
    # Docker's DNS gives one address for each replica, so `--scale` needs no change here.
    dns_sd_configs:
      - names: [observer, predictor, judge, permits, scout]
        type: A
        port: 8787
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: job
