# Certificates, credentials and permissions.
version: 1

findings:
  - id: certificate
    match:
      - '"x509: certificate has expired","x509: certificate signed by unknown","x509: certificate is valid for","x509: cannot validate certificate"'
      - '"x509: certificate is not valid for","x509: certificate relies on legacy","tls: expired certificate"'
      - '"PKIX path building failed",CERTIFICATE_VERIFY_FAILED'
    except:
      - '"Error syncing pod","Failed to pull image","failed calling webhook"'
      - '"Unable to authenticate the request" "x509: certificate has expired"'
    firsthand: true
    values:
      cause:
        - 'message /x509: (certificate has expired or is not yet valid|certificate signed by unknown authority|c[^":\\]*)/'
        - 'message /(tls: expired certificate|PKIX path building failed|certificate verify failed[\w :-]*)/'
    per: [pod, cause]
    group: cause
    count: 3
    lasts: 10s
    quiet: 5m
    demote: node-start
    title: '{program}[ on {node}] failed to verify a certificate[ for {duration}]: {cause}'
    briefly: '{program}[ on {node}] briefly failed to verify a certificate: {cause}'
    says: while a certificate was refused
    advice: Check the certificate's dates against the node's clock, its names, and whether the client has the CA that signed it.
    advice_if:
      - match: expired
        advice: Renew the certificate. If it should still be valid, check the clocks of both sides.
      - match: '"unknown authority","PKIX path"'
        advice: Give the client the CA that signed it. After a CA is replaced, restart what still holds the old one.
      - match: '"is valid for","IP SANs","Common Name"'
        advice: Issue it again with the name or address that clients use, or connect by a name that it has.

  - id: serving-certificate-missing
    match: '"no serving certificate available for the kubelet"'
    per: node
    count: 3
    lasts: 5m
    quiet: 2m
    demote: node-joining
    impact: control-plane
    title: The kubelet[ on {node}] had no serving certificate[ for {duration}], so logs, exec and metrics failed
    advice: Approve the node's pending certificate signing request for kubernetes.io/kubelet-serving.

  - id: certificate-not-issued
    match:
      - '"propagation check failed","The certificate request has failed to complete","failed to register an ACME account"' # cert-manager
      - '"urn:ietf:params:acme:error","Unable to obtain ACME certificate"'
    count: 3
    lasts: 10m
    gap: 90m
    quiet: 90m
    impact: workload
    title: 'A certificate could not be issued[ for {duration}]: {cause}'
    advice: Follow the certificate to its order and challenge. The name must resolve, and the challenge be reachable from inside and outside the cluster.

  - id: forbidden
    match: '"forbidden: User " " cannot "'
    except: '"system:anonymous","system:node:"'
    firsthand: true
    values:
      user: 'message /User \\*"(?:system:serviceaccount:)?([^"\\]+)/'
      cause: 'message /(cannot \w+ (?:resource|path) \\*"[^"]+")/'
    per: user
    group: user
    count: 5
    lasts: 1m
    gap: 3m
    quiet: 2m
    demote: [node-start, pod-stopping]
    follows: api-unreachable
    guess: true
    title: 'Forbidden[ for {duration}]: {user} {cause}'
    advice: Give that account a role with the verb and resource named, in the right namespace, or run the pod under the account that has it.

  - id: token-refused
    match:
      - '"the server has asked for the client to provide credentials","You must be logged in to the server"'
      - '": Unauthorized" "Failed to watch","failed to list","error retrieving resource lock","Error retrieving lease lock"'
      - '"Unable to authenticate the request" "invalid bearer token"'
    firsthand: true
    values:
      cause: ['message /invalid bearer token, ([^\]"]+)/', 'message /(invalid bearer token|Unauthorized)/']
    per: program
    count: 5
    lasts: 3m
    quiet: 2m
    demote: node-start
    follows: certificate
    guess: true
    title: 'The API refused credentials[ for {duration}], as {program} saw[: {cause}]'
    advice: A token has expired, was signed by an old key, or belongs to a pod or account that is gone. Check the clocks, and restart the client.

  - id: cloud-refused
    match:
      - 'UnauthorizedOperation,AccessDenied,"is not authorized to perform",InvalidClientTokenId,NoCredentialProviders,WebIdentityErr,SignatureDoesNotMatch'
      - '"does not have authorization to perform action",AADSTS7000215,AADSTS7000222,IAM_PERMISSION_DENIED,"googleapi: Error 403" -quota'
    except: 'ProvisioningFailed,"failed to provision volume","security.access","nio.file",AccessDeniedHandler,"Error syncing load balancer"'
    firsthand: true
    values:
      cause:
        - 'quote message /([Nn]ot authorized to perform:? [\w:]+|does not have authorization to perform action \S+)/'
        - 'message /((?:UnauthorizedOperation|AccessDenied|InvalidClientTokenId|NoCredentialProviders|WebIdentityErr|SignatureDoesNotMatch|AADSTS\d+|Error 403)[^,.\n"]*)/'
        - error
    per: pod
    group: program
    count: 3
    lasts: 30s
    gap: 20m
    quiet: 20m
    guess: true
    title: 'The cloud provider refused {program}[ for {duration}]: {cause}'
    says: while the cloud provider refused it
    advice: Check which identity the pod uses, that its secret has not expired, and that its policy allows the action named.

  # The API server does not log whose certificate it refused.
  - id: client-certificate-expired
    match: '"Unable to authenticate the request" "x509: certificate has expired"'
    firsthand: true
    values:
      cause: 'quote message /(certificate has expired or is not yet valid)/'
      expiry: 'message / is after (\d[\dTZ:-]+)/'
    count: 5
    lasts: 1m
    quiet: 5m
    explains: [node-unauthorized, node-not-ready, token-refused]
    guess: true
    impact: control-plane
    title: 'The API server refused a client''s certificate[ that expired at {expiry:first}]'
    advice: Kubelets and control plane programs are the usual clients. Renew their certificates (kubeadm certs renew, or a new request from the node), and check the clocks.

  - id: database-refused
    match:
      - '"password authentication failed for user","no pg_hba.conf entry","Access denied for user ''","WRONGPASS invalid","NOAUTH Authentication required"'
      - '"too many clients already","remaining connection slots are reserved","Too many connections"'
    firsthand: true
    values:
      cause: 'quote message /((?:password authentication failed|no pg_hba|Access denied for user|WRONGPASS|NOAUTH|sorry, too many|remaining connection slots|Too many connections)(?:[^"\n]|"[\w.-]+\\*")*)/'
    per: [program, cause]
    group: cause
    count: 3
    lasts: 30s
    gap: 6m
    quiet: 5m
    guess: true
    impact: workload
    title: 'A database refused connections[ for {duration}], as {program} saw: {cause}'
    advice: Compare the client's user and password with the database's. A database keeps the password with which its volume was first set up.
    advice_if:
      - match: '"too many clients","connection slots","Too many connections"'
        advice: Find the clients that hold the connections, and shrink their pools or raise the limit.
