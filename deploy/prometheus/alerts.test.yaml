# promtool test rules deploy/prometheus/alerts.test.yaml. Time starts at 0.
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: credits that will not last until they renew, in ten days
    interval: 1m
    input_series:
      - { series: shadowright_credits_renewal_timestamp_seconds, values: 864000x200 }
      - { series: shadowright_credits_runway_seconds, values: Inf Inf 950400x98 345600x99 }
    alert_rule_test:
      - { alertname: CreditsRunningOut, eval_time: 100m }
      - { alertname: CreditsRunningOut, eval_time: 150m }
      - alertname: CreditsRunningOut
        eval_time: 170m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: At this rate Tatum's credits last 4d 0h 0m 0s, and run out before they renew.

  - name: credits are summed over purposes, and not over replicas
    interval: 1m
    input_series:
      - { series: shadowright_credits_budget, values: 100x40 }
      - { series: 'shadowright_credits_used{purpose="poll", instance="a"}', values: 55x40 }
      - { series: 'shadowright_credits_used{purpose="poll", instance="b"}', values: 55x40 }
      - { series: 'shadowright_credits_used{purpose="check", instance="a"}', values: 10x19 42x20 }
    alert_rule_test:
      - { alertname: CreditsNearlySpent, eval_time: 19m }
      - alertname: CreditsNearlySpent
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: 97% of this month's Tatum credits are spent.

  - name: a gateway problem that lasts
    interval: 1m
    input_series:
      - { series: shadowright_gateway_problem, values: 1x2 0x6 1x10 }
    alert_rule_test:
      - { alertname: GatewayProblem, eval_time: 2m }
      - alertname: GatewayProblem
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: The Sui gateway refuses the key, is out of credits or cannot be reached. Nothing can be allowed.

  - name: a long queue of memories is a fault only once it stops moving
    interval: 1m
    input_series:
      - { series: shadowright_walrus_oldest_pending_seconds, values: 0+60x360 }
      - { series: shadowright_walrus_stored_memories, values: 0+5x200 1000x159 }
    alert_rule_test:
      - { alertname: MemoriesNotLanding, eval_time: 200m }
      - alertname: MemoriesNotLanding
        eval_time: 360m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A memory has waited 6h 0m 0s to land on Walrus.

  - name: one memory is stuck for a day while the others land
    interval: 1m
    input_series:
      - { series: shadowright_walrus_oldest_pending_seconds, values: 90000x10 }
      - { series: shadowright_walrus_stored_memories, values: 0+5x10 }
    alert_rule_test:
      - alertname: MemoriesNotLanding
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A memory has waited 1d 1h 0m 0s to land on Walrus.

  - name: a memory near its expiry
    interval: 1m
    input_series:
      - { series: shadowright_walrus_nearest_expiry_seconds, values: 604800x29 172800x30 }
    alert_rule_test:
      - { alertname: MemoriesNearExpiry, eval_time: 29m }
      - alertname: MemoriesNearExpiry
        eval_time: 50m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A memory on Walrus lapses in 2d 0h 0m 0s, and has not been rewritten.

  - name: a stall is timed across a change of the observer that holds the lease
    interval: 1m
    input_series:
      - { series: 'shadowright_stalled_wallets{instance="a"}', values: 2x5 stale }
      - { series: 'shadowright_stalled_wallets{instance="b"}', values: _x6 2x6 0x5 }
    alert_rule_test:
      - { alertname: WalletStalled, eval_time: 9m }
      - alertname: WalletStalled
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Wallets whose next transaction is waiting for its sealed prediction: 2."
      - { alertname: WalletStalled, eval_time: 15m }

  - name: a halted wallet
    interval: 1m
    input_series:
      - { series: 'shadowright_observed_wallets{phase="live"}', values: 9x20 }
      - { series: 'shadowright_observed_wallets{phase="halted"}', values: 0x9 1x10 }
    alert_rule_test:
      - { alertname: WalletHalted, eval_time: 9m }
      - alertname: WalletHalted
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Wallets whose history on the bus and on the chain disagree: 1."

  - name: messages set aside give one alert, however many replicas report them
    interval: 1m
    input_series:
      - { series: 'shadowright_set_aside{instance="a"}', values: 0x9 3x10 }
      - { series: 'shadowright_set_aside{instance="b"}', values: 0x9 3x10 }
    alert_rule_test:
      - { alertname: MessagesSetAside, eval_time: 9m }
      - alertname: MessagesSetAside
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Messages that could not be handled and are set aside: 3."

  - name: a service is down once its last replica is gone
    interval: 1m
    input_series:
      - { series: 'shadowright_service_up{service="observer"}', values: 1x20 }
      - { series: 'shadowright_service_up{service="predictor"}', values: 1x20 }
      - { series: 'shadowright_service_up{service="permits"}', values: 1x20 }
      - { series: 'shadowright_service_up{service="scout"}', values: 1x20 }
      - { series: 'shadowright_service_up{service="judge", instance="a"}', values: 1x2 stale }
      - { series: 'shadowright_service_up{service="judge", instance="b"}', values: 1x10 stale }
    alert_rule_test:
      - { alertname: ServiceDown, eval_time: 10m }
      - alertname: ServiceDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical, service: judge }
            exp_annotations:
              summary: No replica of judge answers.
