package format

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"braid/index/internal/format/envelope"
	"braid/model"
)

const lost = `E0514 10:00:02.250000 1 a.go:1] lost`

// envelopeCases give a source, its format, and for each record: line stamp severity host/namespace/pod/container program: message
var envelopeCases = []struct{ name, text, format, want string }{
	{"Splunk CSV, newest first, with a trace in rows of its own",
		"_raw,_time,host,source\n" +
			"I0514 10:00:03.000000 1 a.go:1] next,2024-05-14T10:00:03.000+0000,node-a,/var/log/kubelet.log\n" +
			"\"\tat x\",2024-05-14T10:00:02.251+0000,node-a,/var/log/kubelet.log\n" +
			`"` + lost + " \"\"a, b\"\"\nmore\",2024-05-14T10:00:02.250+0000,node-a,/var/log/kubelet.log\n,,,\n",
		"splunk csv, klog", "2 2024-05-14 10:00:03Z info node-a/// kubelet: next\n4 2024-05-14 10:00:02.25Z error node-a/// kubelet: lost \"a, b\"\nmore\n\tat x"},
	{"Splunk JSON with a container's file",
		`{"preview":false,"result":{"_raw":"2024-05-14T10:00:02.5Z stderr F ` + lost + `","_time":"2024-05-14 10:00:09.000 UTC","source":"/var/log/containers/web-1_shop_app-` + strings.Repeat("0f", 32) + `.log"}}`,
		"splunk json, cri, klog", "1 2024-05-14 10:00:02.5Z error /shop/web-1/app app: lost"},
	{"Kibana CSV with semicolons and a directive",
		"\ufeffsep=;\r\n\"@timestamp\";message;\"kubernetes.pod.name\";\"log.level\";took\r\n\"May 14, 2024 @ 10:00:02.250\";slow;web-1;warn;-\r\n\"May 14, 2024 @ 10:00:03.250\";done;web-1;info;3s\r\n",
		"csv", "3 2024-05-14 10:00:02.25 warning //web-1/ : slow\n4 2024-05-14 10:00:03.25 info //web-1/ : done took=3s"},
	{"Elasticsearch's answer",
		"{\"took\":1,\"hits\":{\"total\":{\"value\":1},\"hits\":[\n{\"_index\":\"l\",\"_source\":{\"@timestamp\":\"2024-05-14T10:00:02Z\",\"message\":\"failed\",\"err\":\"no disk\",\"log\":{\"level\":\"error\"},\"host\":{\"name\":\"agent\"}," +
			"\"kubernetes\":{\"node\":{\"name\":\"node-a\"},\"labels\":{\"app\":\"x\"},\"pod\":{\"name\":\"web-1\"},\"namespace\":\"shop\"}}}\n]}}",
		"elasticsearch json", `2 2024-05-14 10:00:02Z error node-a/shop/web-1/ : failed err="no disk"`},
	{"Elasticsearch's fields", `{"_index":"l","fields":{"@timestamp":["2024-05-14T10:00:02Z"],"message":["` + lost + `"],"host.name":["node-a"]}}`,
		"elasticsearch json, klog", "1 2024-05-14 10:00:02.25Z error node-a/// : lost"},
	{"Loki's answer",
		`{"status":"success","data":{"resultType":"streams","result":[{"stream":{"pod":"web-1","namespace":"shop"},"values":[["1715680802250000000","` + lost + `"]]},` +
			`{"values":[["1715680803000000000","plain"]],"stream":{"pod":"web-2","detected_level":"warn"}}]}}`,
		"loki json, klog", "1 2024-05-14 10:00:02.25Z error /shop/web-1/ : lost\n1 2024-05-14 10:00:03Z warning //web-2/ : plain"},
	{"Grafana's JSON", `[{"line":"level=warn msg=slow","timestamp":"1715680802250000000","fields":{"msg":"slow","pod":"web-1"}}]`,
		"loki json, logfmt", "1 2024-05-14 10:00:02.25Z warning //web-1/ : slow"},
	{"CloudWatch's events, round Fluent Bit's records",
		"{\n \"events\": [\n  {\n   \"logStreamName\": \"s\",\n   \"timestamp\": 1715680809000,\n   \"message\": " +
			strconv.Quote(`{"time":"2024-05-14T10:00:02.25Z","log":"`+lost+`\n","kubernetes":{"pod_name":"web-1","container_name":"app","host":"node-a"}}`) + "\n  }\n ]\n}\n",
		"cloudwatch json, klog", "3 2024-05-14 10:00:02.25Z error node-a//web-1/app app: lost"},
	{"CloudWatch Insights' answer", `{"results":[[{"field":"@timestamp","value":"2024-05-14 10:00:02.250"},{"field":"@message","value":"` + lost + `"},` +
		`{"field":"@logStream","value":"kube-scheduler-` + strings.Repeat("0f", 16) + `"}]],"status":"Complete"}`,
		"cloudwatch json, klog", "1 2024-05-14 10:00:02.25 error /// kube-scheduler: lost"},
	{"Google Cloud", `[{"insertId":"a","jsonPayload":{"message":"no room","pod":"other"},"resource":{"labels":{"pod_name":"web-1"}},"labels":{"k8s-pod/name":"x"},"severity":"ERROR","timestamp":"2024-05-14T10:00:02Z"},` + "\n" +
		`{"insertId":"b","jsonPayload":{"MESSAGE":"` + lost + `","_HOSTNAME":"node-a","SYSLOG_IDENTIFIER":"kubelet"},"timestamp":"2024-05-14T10:00:02.25Z"},` + "\n" +
		`{"insertId":"c","jsonPayload":{"n":1},"severity":"DEFAULT","timestamp":"2024-05-14T10:00:03Z"}]`,
		"google cloud json", "1 2024-05-14 10:00:02Z error //web-1/ : no room pod=other\n2 2024-05-14 10:00:02.25Z error node-a/// kubelet: lost\n3 2024-05-14 10:00:03Z unknown /// : n=1"},
	{"OTLP", `{"resourceLogs":[{"resource":{"attributes":[{"key":"k8s.node.name","value":{"stringValue":"node-a"}},{"key":"service.name","value":{"stringValue":"till"}}]},"scopeLogs":[{"scope":{"name":"s"},"logRecords":[` +
		`{"timeUnixNano":"0","observedTimeUnixNano":"1715680802250000000","severityNumber":14,"body":{"stringValue":"slow"}},` +
		`{"timeUnixNano":"1715680803000000000","severityText":"Error","body":{"kvlistValue":{"values":[{"key":"message","value":{"stringValue":"gone"}},{"key":"n","value":{"intValue":"2"}}]}}}]}]}]}`,
		"otlp json", "1 2024-05-14 10:00:02.25Z warning node-a/// till: slow\n1 2024-05-14 10:00:03Z error node-a/// till: gone n=2"},
	{"Fluent Bit's lines, one of them cut off", `{"date":1715680801.5,"log":"WARN low"}` + "\n" + `{"date":1715680802.5,"log":"ERROR hal` + "\n" + `{"date":1715680803.5,"log":"INFO up"}`,
		"fluent bit json, text", "1 2024-05-14 10:00:01.5Z warning /// : low\n2 2024-05-14 10:00:02.5Z error /// : hal\n3 2024-05-14 10:00:03.5Z info /// : up"},
	{"Fluent Bit's CRI lines, one of them partial", `{"time":"2024-05-14T10:00:02Z","stream":"stderr","_p":"P","log":"WARN l"}` + "\n" +
		`{"time":"2024-05-14T10:00:02Z","stream":"stderr","_p":"F","log":"ow"}` + "\n" + `{"time":"2024-05-14T10:00:02Z","stream":"stderr","_p":"F","log":"INFO up"}`,
		"fluent bit json, text", "1 2024-05-14 10:00:02Z warning /// : low\n3 2024-05-14 10:00:02Z info /// : up"},
	{"CloudWatch Insights, with objects for messages", `[{"@timestamp":"2024-05-14 10:00:02.250","@message":{"log":"` + lost + `","kubernetes":{"pod_name":"web-1"}}},` + "\n" +
		`{"@timestamp":"2024-05-14 10:00:03.000","@message":{"auditID":"a","verb":"get","requestURI":"/x","responseStatus":{"code":500}}}]`,
		"fluent bit json, klog", "1 2024-05-14 10:00:02.25 error //web-1/ : lost\n2 2024-05-14 10:00:03 error /// audit: get /x 500 auditID=a responseStatus={\"code\":500}"},
	{"rows of one moment stay apart", "_time,_raw\n1715680802250," + lost + "\n1715680802250,plain\n",
		"splunk csv, klog", "2 2024-05-14 10:00:02.25Z error /// : lost\n3 2024-05-14 10:00:02.25Z unknown /// : plain"},
	{"Fluentd's file", "2024-05-14T10:00:02+00:00\tkubelet\t{\"log\":\"" + lost + "\"}\n", "fluent bit json, klog", "1 2024-05-14 10:00:02.25Z error /// kubelet: lost"},
	{"CloudWatch's export to S3", `2024-05-14T10:00:02.250Z {"log":"` + lost + `","kubernetes":{"pod_name":"web-1","host":"node-a"}}`,
		"fluent bit json, klog", "1 2024-05-14 10:00:02.25Z error node-a//web-1/ : lost"},
	{"a program's JSON behind a stamp is no export", `2024-05-14T10:00:02.250Z {"level":"warn","msg":"slow","kubernetes":{"pod_name":"web-1"}}`,
		"timestamps, json", `1 2024-05-14 10:00:02.25Z warning /// : slow kubernetes={"pod_name":"web-1"}`},
	{"the AWS client's text", "EVENTS\t38\t1715680809000\tkube-scheduler-" + strings.Repeat("0f", 16) + "\t" + lost + "\t1715680802250\n",
		"aws logs text, klog", "1 2024-05-14 10:00:02.25Z error /// kube-scheduler: lost"},
	{"a Markdown table", "| @timestamp | @message |\n| --- | --- |\n| 2024-05-14 10:00:02.250 |" + lost + "|\n", "csv, klog", "3 2024-05-14 10:00:02.25 error /// : lost"},
	{"Grafana's CSV", "labels,Line,tsNs\n" + `"{""pod"":""web-1"",""level"":""warn""}",slow,1715680802250000000`,
		"loki csv", "2 2024-05-14 10:00:02.25Z warning //web-1/ : slow"},
	{"Sumo Logic", "_messagetimems,_raw,_sourcehost\n1715680802250,WARN low,node-a\n", "sumo logic csv, text", "2 2024-05-14 10:00:02.25Z warning node-a/// : low"},
	{"Azure's diagnostics", `{"category":"kube-scheduler","operationName":"Read","resourceId":"/x","properties":{"log":"` + lost + `"},"time":"2024-05-14T10:00:02.25Z"}`,
		"azure diagnostics json, klog", "1 2024-05-14 10:00:02.25Z error /// kube-scheduler: lost"},
	{"GELF", `{"host":"node-a","short_message":"gone","timestamp":1715680802.25,"level":3}`, "gelf json", "1 2024-05-14 10:00:02.25Z error node-a/// : gone"},
	{"Winlogbeat", `{"@timestamp":"2024-05-14T10:00:02Z","log":{"level":"error"},"winlog":{"provider_name":"hns"},"host":{"name":"win-0"},"message":"gone"}`,
		"beats json", "1 2024-05-14 10:00:02Z error win-0/// hns: gone"},
	{"OpenTelemetry's table in ClickHouse", `{"Timestamp":"2024-05-14 10:00:02.25","Body":"` + lost + `","ResourceAttributes":{"k8s.pod.name":"web-1"}}`,
		"json, klog", "1 2024-05-14 10:00:02.25 error //web-1/ : lost"},
	{"the journal through Fluent Bit", `{"date":1715680802.25,"PRIORITY":"3","_HOSTNAME":"node-a","SYSLOG_IDENTIFIER":"crio","MESSAGE":"gone"}`,
		"shipped journal json", "1 2024-05-14 10:00:02.25Z error node-a/// crio: gone"},
	{"Kibana's keyword columns", "@timestamp,kubernetes.pod_name.keyword,log.keyword\n2024-05-14T10:00:02Z,web-1,WARN low\n",
		"csv, text", "2 2024-05-14 10:00:02Z warning //web-1/ : low"},
	{"a field that Splunk found twice", `{"_raw":"WARN low","_time":1715680802,"host":["node-a","node-a"]}`, "splunk json, text", "1 2024-05-14 10:00:02Z warning node-a/// : low"},
	{"Windows levels as numbers", `[{"TimeCreated":"2024-05-14T10:00:02Z","ProviderName":"hns","Level":2,"Message":"gone"},` + "\n" +
		`{"TimeGenerated":"2024-05-14T10:00:03Z","ProviderName":"hns","EntryType":2,"Message":"low"}]`,
		"windows events json", "1 2024-05-14 10:00:02Z error /// hns: gone\n2 2024-05-14 10:00:03Z warning /// hns: low"},
	{"Get-WinEvent's CSV, day first", "#TYPE System.X\n\"Message\",\"Level\",\"ProviderName\",\"MachineName\",\"TimeCreated\",\"LevelDisplayName\"\n" +
		"\"E0605 10:00:02.250000 1 a.go:1] lost\",\"4\",\"kubelet\",\"win-0\",\"05/06/2024 10:00:02\",\"Information\"\n",
		"windows events csv, klog", "3 2024-06-05 10:00:02.25 error win-0/// kubelet: lost"},
	{"Event Viewer's CSV", "Level,Date and Time,Source,Event ID,Task Category\nWarning,5/14/2024 1:00:02 PM,disk,51,None,\"bad\nblock\"\n",
		"windows events csv", "2 2024-05-14 13:00:02 warning /// disk: bad\nblock"},
	{"PowerShell's JSON", `[{"TimeCreated":"\/Date(1715680802250)\/","ProviderName":"hns","LevelDisplayName":"Error","Message":"gone"}]`,
		"windows events json", "1 2024-05-14 10:00:02.25Z error /// hns: gone"},
	{"the journal's export", "__CURSOR=a\n__REALTIME_TIMESTAMP=1715680802250000\n_HOSTNAME=node-a\n_COMM=x\nPRIORITY=3\nMESSAGE\n\x04\x00\x00\x00\x00\x00\x00\x00a\n\nb\n\n" +
		"__CURSOR=b\n__REALTIME_TIMESTAMP=1715680803000000\nMESSAGE=c\n",
		"journal fields", "1 2024-05-14 10:00:02.25Z error node-a/// x: a\n\nb\n11 2024-05-14 10:00:03Z unknown /// : c"},
	{"the journal's verbose form", "-- Logs begin at Tue 2024-05-14 09:00:00 CEST. --\nTue 2024-05-14 12:00:02.250000 CEST [s=a]\n    MESSAGE=a\n            b\n    PRIORITY=4\n    _SYSTEMD_UNIT=crio.service\n",
		"journal fields", "1  unknown /// : -- Logs begin at Tue 2024-05-14 09:00:00 CEST. --\n2 2024-05-14 10:00:02.25Z warning /// crio: a\nb"},
	{"the journal's pretty JSON", "{\n\t\"__REALTIME_TIMESTAMP\" : \"1715680802250000\",\n\t\"MESSAGE\" : [ 104, 105 ],\n\t\"_HOSTNAME\" : \"node-a\"\n}\n",
		"journal json", "1 2024-05-14 10:00:02.25Z unknown node-a/// : hi"},
	{"a program's JSON, as jq prints it", "{\n  \"ts\": 1715680802.25,\n  \"level\": \"warn\",\n  \"msg\": \"slow\",\n  \"took\": 3\n}\n{\n  \"ts\": 1715680803,\n  \"msg\": \"up\"\n}\n",
		"json", "1 2024-05-14 10:00:02.25Z warning /// : slow took=3\n7 2024-05-14 10:00:03Z unknown /// : up"},
	{"CSV with carriage returns alone", "_raw,_time\r\"WARN a\rb\",1715680802\rINFO c,1715680803\r",
		"splunk csv, text", "1 2024-05-14 10:00:02Z warning /// : a\rb\n1 2024-05-14 10:00:03Z info /// : c"},
	{"JSON lines in a Markdown block, with no-break spaces", "```\n" + `{"_raw":"` + strings.ReplaceAll(lost, " ", "\u00a0") + `","_time":1715680802}` + "\n```\n",
		"splunk json, klog", "1  unknown /// : ```\n2 2024-05-14 10:00:02.25Z error /// : lost\n3  unknown /// : ```"},
	{"a program's own JSON lines are no export", `{"ts":1715680802,"level":"warn","msg":"slow","pod":"a","line":"7"}`, "json", "1 2024-05-14 10:00:02Z warning /// : slow pod=a line=7"},

	{"kubectl --prefix, with a trace that another pod interrupts", "[pod/web-1/app] " + lost + "\n[pod/web-2/app] plain\n[pod/web-1/app] \tat x\n",
		"kubectl --prefix", "1 May 14 10:00:02.25 error //web-1/app app: lost\n\tat x\n2  unknown //web-2/app app: plain"},
	{"stern in colour", "+ web-1 › app\n\x1b[32mweb-1\x1b[0m \x1b[33mapp\x1b[0m " + lost + "\n",
		"stern, klog", "1  unknown /// : + web-1 › app\n2 May 14 10:00:02.25 error //web-1/app app: lost"},
	{"stern with carriage returns and no-break spaces", strings.ReplaceAll("web-1 app WARN a\rweb-2 app INFO b\r", " ", "\u00a0"),
		"stern, text", "1  warning //web-1/app app: a\n2  info //web-2/app app: b"},
	{"stern -A", "kube-system dns-1 coredns 2024/05/14 10:00:02 [ERROR] gone\n", "stern -A, text", "1 2024-05-14 10:00:02 error /kube-system/dns-1/coredns coredns: gone"},
	{"stern on plain text", "shop web-7d9c5b6f4-x2k8p app hello there\n", "stern", "1  unknown /shop/web-7d9c5b6f4-x2k8p/app app: hello there"},
	{"stern on a pod with a plain name", "web app " + lost + "\nweb app " + lost + "\n",
		"stern, klog", "1 May 14 10:00:02.25 error //web/app app: lost\n2 May 14 10:00:02.25 error //web/app app: lost"},
	{"names in brackets", "[web] " + lost + "\n[db:dev] plain\n[web] \tat x\n",
		"bracketed names", "1 May 14 10:00:02.25 error /// web: lost\n\tat x\n2  unknown /// db:dev: plain"},
	{"skaffold", "[web app] " + lost + "\n", "skaffold, klog", "1 May 14 10:00:02.25 error //web/app app: lost"},
	{"a thread in brackets is no prefix", "[main] WARN low\n[main] INFO up\n", "text", "1  warning /// : low\n2  info /// : up"},
	{"tilt", "          web │ " + lost + "\nlong-name-cu… │ WARN low\n           db │ INFO up\n",
		"tilt, text", "1 May 14 10:00:02.25 error /// web: lost\n2  warning /// long-name-cu: low\n3  info /// db: up"},
	{"Compose", "Attaching to db-1, my_web_2\ndb-1      | 2024-05-14 10:00:02 UTC [1] LOG:  up\nmy_web_2  | WARN low\n",
		"compose, text", "1  unknown /// : Attaching to db-1, my_web_2\n2 2024-05-14 10:00:02Z info /// db: up\n3  warning /// my_web: low"},
	{"talosctl", "10.5.0.2: kern: warning: [2024-05-14T10:00:02.25Z]: hot\n10.5.0.3: " + lost + "\n",
		"talosctl, text", "1 2024-05-14 10:00:02.25Z warning 10.5.0.2/// : hot\n2 May 14 10:00:02.25 error 10.5.0.3/// : lost"},
	{"gh run view --log", "e2e\tRun tests\t2024-05-14T10:00:02.2500000Z " + lost + "\n", "gh run view, klog", "1 2024-05-14 10:00:02.25Z error /// e2e: lost"},
	{"k9s", "web-7d9c5b6f4-x2k8p " + lost + "\n", "k9s, klog", "1 May 14 10:00:02.25 error //web-7d9c5b6f4-x2k8p/ : lost"},
	{"logcli", `2024-05-14T10:00:02Z {container="app", pod="web-1"}   ` + lost + "\n", "logcli, klog", "1 2024-05-14 10:00:02.25Z error //web-1/app app: lost"},
	{"prose has no prefix", "well-known words follow here\nsemi-random text too\n", "unknown", "1  unknown /// : well-known words follow here\n2  unknown /// : semi-random text too"},
}

func summarize(records []parsed) string {
	var lines []string
	for _, r := range records {
		l := r.Labels
		lines = append(lines, fmt.Sprintf("%d %s %s %s/%s/%s/%s %s: %s", r.Record.Line, stampText(r.Stamp), r.Entry.Severity, l.Host, l.Namespace, l.Pod, l.Container, l.Program, r.Message))
	}
	return strings.Join(lines, "\n")
}

func TestEnvelopes(t *testing.T) {
	for _, c := range envelopeCases {
		if got := summarize(parseText(c.text, wholeText)); got != c.want {
			t.Errorf("%s\n got: %q\nwant: %q", c.name, got, c.want)
		}
		if got := Describe([]byte(c.text), DialectOf([]byte(c.text), Hints{})); got != c.format {
			t.Errorf("%s is in the format %q, want %q", c.name, got, c.format)
		}
	}
}

func TestDocumentsAreNoExports(t *testing.T) {
	for _, text := range []string{
		`{"timestamp":"2024-05-14T10:00:02Z","status":404,"message":"Not Found"}`, "{\n \"timestamp\": \"2024-05-14T10:00:02Z\",\n \"message\": \"Not Found\"\n}",
		`[{"time":"2024-05-14T10:00:02Z","value":1},{"time":"2024-05-14T10:00:03Z","value":2}]`, "time,cpu\n2024-05-14 10:00:02,3\n", "name,message\na,b\n",
		`{"status":"success","data":{"result":[{"metric":{"pod":"a"},"values":[[1715680802,"1"],[1715680803,"2"]]}]}}`,
	} {
		if layout := envelope.Detect([]byte(text)); layout.Syntax != envelope.None {
			t.Errorf("%s is taken for %+v", text, layout)
		}
	}
}

func TestAnExportCanBeCutAnywhere(t *testing.T) {
	for seed, row := range []string{
		`{"_raw":%q,"_time":%q,"host":%q}` + "\n", "  {\n   \"_raw\": %q,\n   \"_time\": %q,\n   \"host\": %q\n  },\n", "\"%s\",%s,%s\n",
		`{"logEvents":[{"message":%q,"timestamp":%q}],"host":%q}` + "\n",
	} {
		for _, direction := range []int{1, -1} {
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			text, millis := []byte([]string{"", "[\n", "_raw,_time,host\n", ""}[seed]), 1715680802000
			for range 1500 {
				line := []string{lost, lost, lost, lost, "\tindented", "plain", "two\nlines"}[r.IntN(7)]
				millis += direction * []int{1, 20, 3000}[r.IntN(3)]
				text = fmt.Appendf(text, row, line, strconv.Itoa(millis), []string{"node-a", "node-b"}[r.IntN(2)])
			}
			if cut := Cut(text, Position{}, 1, DialectOf(text, Hints{})); cut.Offset == len(text) {
				t.Errorf("%q is never cut", row)
			}
			checkAnyCut(t, string(text), 1000)
		}
	}
}

func FuzzEnvelope(f *testing.F) {
	for _, c := range envelopeCases {
		f.Add(c.text, "")
	}
	f.Fuzz(func(t *testing.T, text, more string) {
		data := []byte(text + more)
		dialect := DialectOf(data, Hints{})
		for _, r := range parseText(text+more, wholeText) {
			if r.Start >= r.End || r.Raw[len(r.Raw)-1] == 0 {
				t.Fatalf("record %q is empty, or ends in a NUL as a lost one does", r.Raw)
			}
			new(Decoder).Decode([]byte(r.Raw[:(len(r.Raw)+1)/2]), dialect, &model.Record{}) // as the screen reads a long one
		}
		Describe(data, dialect)
		ZoneHintsOf(data, dialect, 10)
	})
}

func FuzzTeamFormat(f *testing.F) {
	f.Add(`(?P<time>\S+ \S+) (?P<level>\w+) (?P<n>\d)?`, "%d/%m/%y %H.%M", "05/06/24 10.00 F 1 a\n\tb")
	f.Add("", "02.01.2006 15:04 MST", "wann;was\n05.06.2024 10:00 CEST;a")
	f.Add(`(?P<level>\w*)`, "", "\n\n")
	f.Add("", "", `[{"wann":1715680802,"was":"a"}]`)
	f.Fuzz(func(t *testing.T, regexp, layout, text string) {
		custom := envelope.Custom{Name: "a", Files: []string{"*"}, Regexp: regexp, Time: layout}
		if regexp == "" {
			custom.Keys = map[string]string{"time": "wann", "message": "was"}
		}
		if custom.Check() != nil {
			return
		}
		data := []byte(text)
		dialect := DialectOf(data, Hints{Custom: &custom})
		var p Parser
		for batch := range p.Parse(data, Position{}, Position{Offset: len(data)}, dialect) {
			for _, e := range batch {
				if e.Start >= e.End {
					t.Fatalf("the record at %d is empty", e.Start)
				}
				new(Decoder).Decode(p.Raw(data, &e), dialect, &model.Record{})
			}
		}
	})
}
