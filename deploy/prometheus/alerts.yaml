# Each gauge is the same in every replica that reports it, hence `max`. docs/operating.md says what to do about each alert.
groups:
  - name: credits
    rules:
      - alert: CreditsRunningOut
        expr: max(shadowright_credits_runway_seconds) < max(shadowright_credits_renewal_timestamp_seconds) - time()
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: At this rate Tatum's credits last {{ $value | humanizeDuration }}, and run out before they renew.

      - alert: CreditsNearlySpent
        expr: sum(max by (purpose) (shadowright_credits_used)) / max(shadowright_credits_budget) > 0.95
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of this month's Tatum credits are spent."

      - alert: GatewayProblem
        expr: max(shadowright_gateway_problem) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The Sui gateway refuses the key, is out of credits or cannot be reached. Nothing can be allowed.

  - name: memories
    rules:
      - alert: MemoriesNotLanding
        # A replayed history queues for hours behind the relayer's limit, which is no fault while it moves.
        expr: >-
          max(shadowright_walrus_oldest_pending_seconds) > 2 * 3600
          and max(shadowright_walrus_stored_memories) <= min(min_over_time(shadowright_walrus_stored_memories[2h]))
          or max(shadowright_walrus_oldest_pending_seconds) > 24 * 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A memory has waited {{ $value | humanizeDuration }} to land on Walrus.

      - alert: MemoriesNearExpiry
        expr: min(shadowright_walrus_nearest_expiry_seconds) < 3 * 86400
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: A memory on Walrus lapses in {{ $value | humanizeDuration }}, and has not been rewritten.

  - name: pipeline
    rules:
      - alert: WalletStalled
        expr: max(shadowright_stalled_wallets) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Wallets whose next transaction is waiting for its sealed prediction: {{ $value }}."

      - alert: WalletHalted
        expr: max(shadowright_observed_wallets{phase="halted"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Wallets whose history on the bus and on the chain disagree: {{ $value }}."

      - alert: MessagesSetAside
        expr: max(shadowright_set_aside) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Messages that could not be handled and are set aside: {{ $value }}."

      - alert: ServiceDown
        # A stopped container leaves DNS, so Prometheus has no `up == 0` for it.
        expr: >-
          absent(shadowright_service_up{service="observer"})
          or absent(shadowright_service_up{service="predictor"})
          or absent(shadowright_service_up{service="judge"})
          or absent(shadowright_service_up{service="permits"})
          or absent(shadowright_service_up{service="scout"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.service }} answers.
