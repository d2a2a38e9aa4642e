# Who may do what on the bus, and which secrets each one holds. Whatever is not listed is refused.
# `shadowright secrets` turns this into NATS users, and into one folder of keys for each.
#
# It keeps one service's mistake from spreading, and is no wall against one that was taken over: NATS does not check a
# consumer's delivery subject against its creator's rights.
#
# reads, writes   kinds of message (packages/shared/src/topics, and each service's streams.ts).
#                 `kind.key` is only what lies under that key.
# asks, answers   questions
# purges          may delete messages from every stream, which forgetting a wallet needs
# keys            files in its KEYS_DIR

services:
  observer:
    reads: [tombstone, origin, watch, decision, seal, lesson, progress, spending, coin, paid-sample, scout-charge, allowances]
    writes: [decision, progress, credits, spending, coin, paid-sample, scout-charge, aside, lease.tatum, allowances]
    answers: [catch-up, simulate, rehearse, reread, resolve-name, verify-zklogin, poll-delay, sample,
              read-grants, refresh-bytes, look-up-coin, prepare-allowance, read-funds, check-outlook]
    keys: [forget-secret]

  # It must learn of a decision from its lesson alone. Even `progress` would say when one was made.
  predictor:
    reads: [tombstone, origin, lesson, seal, archive, aside.predictor-origins, aside.predictor-lessons]
    writes: [seal, aside.predictor-origins, aside.predictor-lessons]
    asks: [recall-page, search-memories]
    answers: [which-predictor]
    keys: [forget-secret, seal-signing, seal-secret]

  judge:
    reads: [tombstone, origin, watch, controls, decision, seal, lesson, granted, refusal, aside, archive, archive-cursor, volume, outbox,
            relayer-charges, survey, arrival]
    writes: [origin, watch, decision, lesson, granted, aside, lease.archive, archive, archive-cursor, volume,
             outbox, relayer-charges, survey, arrival]
    answers: [recall-page, restore-progress, search-memories]
    keys: [forget-secret, seal-signing, seal-secret]

  # An import writes a wallet's past: its decisions and lessons.
  permits:
    reads: [tombstone, origin, watch, controls, unwatched, decision, seal, lesson, granted, refusal, ledger, summary, snapshot, prepared, webhook, aside,
            progress, credits, coin, finding, scout-run, archive, volume, survey, arrival,
            credential, challenge, name, push, recovery, dry-run, allowances, spender]
    writes: [tombstone, origin, watch, controls, unwatched, decision, lesson, granted, refusal, ledger, summary, snapshot, prepared, webhook, aside,
             arrival, lease,
             credential, challenge, name, push, recovery, dry-run, spender]
    asks: [catch-up, simulate, rehearse, reread, resolve-name, verify-zklogin, poll-delay, start-scouting, recall-page, restore-progress,
           which-predictor, read-grants, refresh-bytes, look-up-coin, prepare-allowance, read-funds, check-outlook]
    purges: true
    keys: [forget-secret, seal-signing, seal-secret, grant-signing, licence-signing, owner-token, agent-tokens, metrics-token]

  scout:
    reads: [tombstone, origin, watch, unwatched, decision, lesson, granted, progress, finding, screened, scout-run, survey, arrival]
    writes: [origin, watch, arrival, finding, screened, scout-run, lease.scout]
    asks: [sample]
    answers: [start-scouting]
    keys: [forget-secret]

# These hear permit events once they are stored, and can publish nothing.
subscribers: [subscriber]

# Secrets for what is not on the bus.
others:
  grafana: [grafana-password]
  prometheus: [metrics-token]

# Where the nodes find each other, if NATS runs on three (cluster.conf).
nodes: ["nats:6222", "nats-2:6222", "nats-3:6222"]
