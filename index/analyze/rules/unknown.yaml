# Trouble that no other rule knows, from any program. These rules take no record twice.
version: 1

findings:
  - id: recurring-error
    match:
      - is:log severity>=error
      # Many programs only warn of a service that they cannot reach.
      - is:log severity:warning "connection refused","i/o timeout","no route to host",ECONNREFUSED,ETIMEDOUT
      # Others only warn of what the system refuses them.
      - is:log severity:warning "permission denied","read-only file system","cannot allocate memory","fatal error"
      # A line without a level counts where it says so itself.
      - >-
        is:log severity:unknown error,fail,exception,fatal,cannot,unable,denied,refused,panicked,"could not","not found","no such file","terminate called"," is invalid",forbidden,"not exist","unbound variable"
        /(?im)\b(error|failed|failure|fatal|cannot|unable to|denied|refused|panicked|could not|(?-i:not found)|no such file|terminate called|is invalid|is forbidden|does not exist|unbound variable)\b([^="]|$)|\w(Error|Exception)(: |\)$)/
    except:
      - '"context canceled"'
      - severity:unknown /(?i)\b(0|no|without) (errors?|failed|failures?)\b/
    fallback: true
    firsthand: true
    per: [program, cause]
    group: cause
    count: 3
    lasts: 5s
    gap: 15m
    quiet: 5m
    most: 8
    demote: [pod-stopping, node-start, program-stopping]
    follows: api-unreachable
    impact: workload
    title: '{program} kept failing[ for {duration}]: {cause}'
    once: '{program} reported an error[ {times}]: {cause}'
    advice: No rule knows this error. Among errors that recur together, the earliest is the likeliest cause.

  # An access log has no levels. It does not say why, so a program's own errors come first.
  - id: failing-requests
    match: 'is:log "HTTP/1.1\" 50","HTTP/1.0\" 50","HTTP/2.0\" 50" /" 50[0234] /'
    except: kube-probe,healthz,readyz,livez
    fallback: true
    firsthand: true
    values:
      status: 'message /" (50\d) /'
      path: 'message /"[A-Z]+ ([^\s?"]+)/'
    per: program
    group: program
    count: 10
    lasts: 1m
    quiet: 3m
    most: 3
    demote: [pod-stopping, node-start]
    impact: workload
    title: '{program} answered requests[ for {path}] with {status}[ for {duration}]'
    advice: With 500 the program itself failed. With 502, 503 or 504, look at what it passes those requests on to.

  - id: recurring-warning
    match:
      - is:log severity:warning
      # k3s and RKE2 say at info what keeps them from starting.
      - is:log severity:info "Failed to test data store connection","Failed to test etcd connection","configuration; server is not ready"
    except: '"context canceled","connection refused","i/o timeout","no route to host",ECONNREFUSED,ETIMEDOUT,"permission denied","read-only file system","cannot allocate memory","fatal error"'
    fallback: true
    firsthand: true
    guess: true
    per: [program, cause]
    group: cause
    count: 5
    lasts: 1m
    gap: 15m
    quiet: 5m
    most: 3
    demote: [pod-stopping, node-start, program-stopping]
    follows: api-unreachable
    impact: workload
    title: '{program} kept warning[ for {duration}]: {cause}'
    once: '{program} warned[ {times}]: {cause}'
    advice: No rule knows this warning. It matters if it began with the trouble, or names what the trouble is about.

  - id: recurring-event
    match: is:event severity>=warning
    fallback: true
    values:
      reason: field.reason
      cause: quote text
    per: [object, reason]
    group: [controller, reason]
    count: 3
    lasts: 1m
    gap: 30m
    quiet: 10m
    most: 8
    demote: [pod-stopping, node-start]
    follows: api-unreachable
    title: '{controller} kept reporting[ for {duration}]: {cause}'
    once: '{controller} reported: {cause}'
    advice: No rule knows this event. Its source is the controller that could not do its work; that controller's log has more.
