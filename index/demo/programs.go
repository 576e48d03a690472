package demo

// program is what a container logs when nothing is wrong.
type program struct {
	style     style
	weight    int64 // its share of the bundle's container logs
	needsAPI  bool  // it falls silent while the API is away
	rotations int64 // beyond those that its size calls for
	greeting  []line
	routine   []line
	harmless  []line // warnings and errors that every healthy cluster has
}

func (p *program) pickLine(g *generator) line {
	if len(p.harmless) > 0 && g.rand.IntN(25) == 0 {
		return pick(g, p.harmless)
	}
	return pick(g, p.routine)
}

const (
	cachesPopulated = `I reflector.go:368] Caches populated for *v1.$kind from k8s.io/client-go/informers/factory.go:160`
	staleWrite      = `the object has been modified; please apply your changes to the latest version and try again`
	acquiredLease   = `I leaderelection.go:268] successfully acquired lease kube-system/kube-controller-manager`
)

var etcdProgram = &program{
	style: zap, weight: 2, needsAPI: true,
	greeting: []line{
		`I embed/etcd.go:311] "starting an etcd server","etcd-version":"3.5.18","name":"$node","data-dir":"/var/lib/etcd"`,
		`I etcdserver/server.go:2140] "published local member to cluster through raft","local-member-id":"$member","publish-timeout":"7s"`,
		`I embed/serve.go:103] "ready to serve client requests"`,
	},
	routine: []line{
		`I mvcc/index.go:214] "compact tree index","revision":$revision`,
		`I mvcc/kvstore_compaction.go:69] "finished scheduled compaction","compact-revision":$revision,"took":"$ms","hash":$big,"current-db-size-bytes":$big`,
		`I mvcc/hash.go:137] "storing new hash","hash":$big,"revision":$revision,"compact-revision":$revision`,
		`I etcdserver/server.go:2493] "saved snapshot","snapshot-index":$revision,"local-member-id":"$member"`,
	},
	harmless: []line{
		`W embed/config_logging.go:170] "rejected connection on client endpoint","remote-addr":"$nodeip:$port","server-name":"","error":"EOF"`,
	},
}

var apiServerProgram = &program{
	style: klog, weight: 4, needsAPI: true,
	greeting: []line{
		`I options.go:228] external host was not specified, using $nodeip`,
		`I secure_serving.go:213] Serving securely on [::]:6443`,
	},
	routine: []line{
		`I alloc.go:330] "allocated clusterIPs" service="shop-staging/preview-$suffix" clusterIPs={"IPv4":"172.30.$n.$n"}`,
		`I httplog.go:134] "HTTP" verb="GET" URI="/api/v1/namespaces/shop/configmaps?limit=500&resourceVersion=$revision" latency="$ms" userAgent="inventory/v2.4.1 (linux/amd64)" audit-ID="$uuid" srcIP="$client:$port" apf_pl="workload-low" apf_fs="service-accounts" resp=200`,
		`I httplog.go:134] "HTTP" verb="PUT" URI="/apis/coordination.k8s.io/v1/namespaces/openshift-etcd-operator/leases/openshift-cluster-etcd-operator-lock" latency="$ms" userAgent="cluster-etcd-operator/v0.0.0 (linux/amd64)" audit-ID="$uuid" srcIP="$client:$port" resp=200`,
		`I controller.go:615] quota admission added evaluator for: jobs.batch`,
		`I cacher.go:460] cacher (*core.$kind): initialized at revision $revision`,
	},
	harmless: []line{
		`W watcher.go:338] watch chan error: etcdserver: mvcc: required revision has been compacted`,
		`I log.go:245] http: TLS handshake error from $client:$port: EOF`,
	},
}

var controllerProgram = &program{
	style: klog, weight: 1, needsAPI: true,
	greeting: []line{
		`I controllermanager.go:197] "Starting" version="` + kubeletVersion + `"`,
		`I leaderelection.go:254] attempting to acquire leader lease kube-system/kube-controller-manager...`,
	},
	routine: []line{
		cachesPopulated,
		`I dynamic_cafile_content.go:119] "Loaded a new CA Bundle and Verifier" name="client-ca-bundle::/etc/kubernetes/static-pod-certs/configmaps/client-ca/ca-bundle.crt"`,
		`I httplog.go:134] "HTTP" verb="GET" URI="/healthz" latency="$ms" userAgent="kube-probe/1.31" audit-ID="" srcIP="$nodeip:$port" resp=200`,
	},
}

var schedulerProgram = &program{
	style: klog, weight: 1, needsAPI: true,
	greeting: []line{`I server.go:167] "Starting Kubernetes Scheduler" version="` + kubeletVersion + `"`},
	routine: []line{
		cachesPopulated,
		`I httplog.go:134] "HTTP" verb="GET" URI="/metrics" latency="$ms" userAgent="Prometheus/2.55.1" audit-ID="" srcIP="$client:$port" resp=200`,
	},
}

var operatorProgram = &program{
	style: klog, weight: 3, needsAPI: true,
	greeting: []line{`I base_controller.go:76] Waiting for caches to sync for EtcdMembersController`},
	routine: []line{
		cachesPopulated,
		`I request.go:700] Waited for 1.${count}s due to client-side throttling, not priority and fairness, request: GET:https://172.30.0.1:443/api/v1/namespaces/openshift-etcd/configmaps/etcd-endpoints`,
		`I defragcontroller.go:302] etcd member "master-1" backend store fragmented: $n.$n %, dbSize: $big`,
		"I core.go:352] ConfigMap \"openshift-etcd/etcd-scripts\" changes:   map[string]string{\n-\t\"generation\": \"$count\",\n+\t\"generation\": \"$count\",\n  }",
	},
	harmless: []line{
		`E base_controller.go:279] "Unhandled Error" err="StatusSyncer_etcd reconciliation failed: Operation cannot be fulfilled on clusteroperators.config.openshift.io \"etcd\": ` + staleWrite + `" logger="UnhandledError"`,
	},
}

var networkProgram = &program{
	style: klog, weight: 4, needsAPI: true, rotations: 1,
	greeting: []line{`I ovnkube.go:599] Starting ovnkube node on $node`},
	routine: []line{
		`I services_controller.go:453] Finished syncing service storefront on namespace shop for network=default : $ms`,
		`I model_client.go:381] Update operations generated as: [{Op:update Table:Load_Balancer Row:map[name:Service_shop/checkout_TCP_cluster vips:{GoMap:map[172.30.$n.$n:8443:$client:8443,$client:8443]}] Rows:[] Columns:[] Mutations:[] Where:[where column _uuid == {$uuid}] Until: UUID: UUIDName:}]`,
		`I transact.go:42] Configuring OVN: [{Op:mutate Table:Address_Set Row:map[] Rows:[] Columns:[] Mutations:[{Column:addresses Mutator:insert Value:{GoSet:[$client]}}] Where:[where column _uuid == {$uuid}] Until: UUID: UUIDName:}]`,
		`I reflector.go:871] k8s.io/client-go/informers/factory.go:160: Watch close - *v1.$kind total $n items received`,
	},
}

var prometheusProgram = &program{
	style: logfmt, weight: 2,
	greeting: []line{`I main.go:1133] "Server is ready to receive web requests."`},
	routine: []line{
		`I head.go:1343] "Head GC completed" component=tsdb duration=$ms`,
		`I head.go:1305] "WAL checkpoint complete" component=tsdb first=$n last=$count duration=$ms`,
		`I main.go:1391] "Completed loading of configuration file" filename=/etc/prometheus/config_out/prometheus.env.yaml totalDuration=$ms scrape=$ms rules=$ms`,
	},
	harmless: []line{
		`W scrape.go:1754] "Error on ingesting samples with different value but same timestamp" component="scrape manager" target=https://$nodeip:10250/metrics/cadvisor num_dropped=$n`,
	},
}

var catalogProgram = &program{
	style: logrus, weight: 2, needsAPI: true,
	greeting: []line{`I "log level info"`},
	routine: []line{
		`I "evaluating current pod" catalogsource.name=community-operators catalogsource.namespace=openshift-marketplace correctHash=true correctImages=true id=$suffix`,
		`I "ensured registry server" catalogsource.name=community-operators catalogsource.namespace=openshift-marketplace id=$suffix`,
		`I "resolving sources" id=$suffix namespace=openshift-operators`,
	},
	harmless: []line{
		`E "UpdateStatus - error while setting CatalogSource status" error="Operation cannot be fulfilled on catalogsources.operators.coreos.com \"community-operators\": ` + staleWrite + `" id=$suffix`,
	},
}

var storefrontProgram = &program{
	style: logfmt, weight: 4,
	greeting: []line{`I main.go:58] "listening" addr=:8443`},
	routine: []line{
		`I access.go:71] "request served" method=GET path=$path status=200 bytes=$count duration=$ms client=$client trace_id=$hex$hex agent="Mozilla/5.0 (X11; Linux x86_64; rv:136.0) Gecko/20100101 Firefox/136.0"`,
		`I access.go:71] "request served" method=POST path=/cart status=303 bytes=0 duration=$ms client=$client trace_id=$hex$hex referer=https://shop.example.com$path`,
		`D cache.go:112] "page cache refreshed" path=$path entries=$count duration=$ms trace_id=$hex$hex`,
	},
	harmless: []line{`W session.go:94] "session cookie has expired, starting a new session" client=$client trace_id=$hex$hex`},
}

var checkoutProgram = &program{
	style: zap, weight: 3,
	greeting: []line{`I checkout/main.go:44] "listening","addr":":8443"`},
	routine: []line{
		`I checkout/order.go:131] "order accepted","order":$big,"items":$n,"totalCents":$count,"currency":"EUR","took":"$ms","traceID":"$hex$hex"`,
		`I checkout/payment.go:88] "payment authorised","order":$big,"provider":{"name":"example-pay","region":"eu-1"},"took":"$ms","traceID":"$hex$hex"`,
	},
	harmless: []line{`W checkout/coupon.go:52] "coupon is not valid any more","coupon":"SPRING$n","traceID":"$hex$hex"`},
}

var inventoryProgram = &program{
	style: logrus, weight: 3,
	greeting: []line{`I "listening" addr=":8443"`},
	routine: []line{
		`I "stock reserved" sku=$big quantity=$n warehouse=north order=$big duration=$ms reservation_ttl=15m trace_id=$hex$hex span_id=$hex`,
		`I "stock level read" sku=$big available=$count warehouse=south cache=hit duration=$ms client=$client trace_id=$hex$hex span_id=$hex`,
	},
}

var jobProgram = &program{
	style: logrus, weight: 1,
	greeting: []line{`I "starting" version=2.4.1`},
	routine:  []line{`I "batch done" batch=$count items=$n duration=$ms`},
}
