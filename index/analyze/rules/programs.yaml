# Trouble that any program can report of itself.
version: 1

findings:
  - id: panic
    match:
      - 'severity:fatal /^(panic|fatal error): /'
      - '"Observed a panic","http: panic serving"'
    except: '"abort Handler"'
    firsthand: true
    values:
      cause: [field.panic, 'text /^(?:panic|fatal error): (.*)/', 'text /(?:Observed a panic|panic serving \S+): (.*)/', text]
    per: [pod, cause]
    group: [program, cause]
    gap: 1h
    covered_by: [leader-lost, crash-loop]
    trace: passage
    title: '{program} panicked[ {times}][ on {node}]: {cause}'
    aside: 'panic: {cause}'
    advice: The first frames of the stack trace show where. Search the program's issues for them.

  # Not every program exits after its worst level: nginx's crit and PostgreSQL's FATAL end one connection.
  - id: fatal
    match: severity:fatal
    except:
      - '/^(panic|fatal error): /'
      - '"[crit] ","[alert] ",":crit]","CRITICAL"'
      - '/FATAL: +(password auth|the database system is|terminating |role |database "|no pg_hba|sorry, too many|connection to client)/'
    firsthand: true
    per: [pod, cause]
    group: [program, cause]
    gap: 1h
    demote: [pod-stopping, node-start, program-stopping]
    covered_by: [leader-lost, crash-loop, kubelet-crash]
    follows: api-unreachable
    trace: passage
    title: '{program} stopped with a fatal error[ {times}][ on {node}]: {cause}'
    aside: 'fatal error: {cause}'
    advice: Read the records just before it in the same log.

  - id: heap-exhausted
    match: '"java.lang.OutOfMemoryError","JavaScript heap out of memory","System.OutOfMemoryException","CUDA out of memory"'
    except: '"native thread"'
    firsthand: true
    values:
      cause: 'message /(java\.lang\.OutOfMemoryError[\w :]*|JavaScript heap out of memory|System\.OutOfMemoryException|CUDA out of memory)/'
    per: pod
    group: program
    gap: 1h
    covered_by: crash-loop
    title: '{program} ran out of memory[ {times}]: {cause}'
    aside: '{cause}'
    advice: The program's own limit was reached, not the container's. Raise it, leaving room below the container's limit, or look for a leak.

  - id: test-failed
    match:
      - 'severity>=error "FAIL: ","[FAILED]","[FAIL]","[PANICKED]"'
      - 'severity:unknown "--- FAIL: ","[Fail] "'
    values:
      cause: ['message /--- FAIL: (\S+)/', 'message /\[(?:FAIL|Fail)\] (.*)/', 'text /^(?:\S*FAIL\S* )?(.*?)(?: Full Stack Trace|\n|$)/']
    gap: 6h
    impact: workload
    title: 'Tests failed: {cause}'
    advice: A failed test is usually a symptom. Look at the other findings from the same minutes.
