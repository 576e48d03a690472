# Errors that no other rule knows.
version: 1

findings:
  - id: recurring-error
    match: [field.error:*, field.err:*]
    except:
      - component:kubelet
      - component:audit
      - '"the object has been modified","context canceled"'
      - field.err:<nil>,null,nil,"" OR field.error:<nil>,null,nil,""
    fallback: true
    firsthand: true
    per: [program, cause]
    group: cause
    count: 3
    lasts: 5s
    gap: 15m
    quiet: 5m
    most: 5
    demote: [pod-stopping, node-start]
    follows: api-unreachable
    impact: workload
    title: '{program} kept failing[ for {duration}]: {cause}'
    advice: No rule knows this error. Among errors that recur together, the earliest is the likeliest cause.
