apiVersion: 1
providers:
  - name: Shadowright
    folder: Shadowright
    type: file
    options:
      path: /etc/grafana/dashboards
