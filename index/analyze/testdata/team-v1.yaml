version: 1

values:
  ledger: field.ledger

signals:
  - id: nightly-close
    match: component:billing "nightly close begins"
    same: node
    lasts: 30m
    says: during the nightly close

findings:
  - id: ledger-locked
    match: component:billing "ledger locked"
    ends: component:billing "ledger free"
    values:
      waited: 'message /waited=(\S+)/'
    per: ledger
    group: ledger
    count: 3
    lasts: 1m
    gap: 2m
    demote: nightly-close
    impact: control-plane
    title: Ledger {ledger} was locked[ for {duration}][ on {node}], with waits of up to {waited:max}
    advice: Find the batch job that holds the lock.

noise:
  - id: old-mainframe
    match: severity>=warning "the old mainframe is gone"
    reason: It was switched off on purpose.

disable: [fatal]
