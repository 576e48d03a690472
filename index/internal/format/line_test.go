package format

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"braid/index/internal/format/stamp"
	"braid/model"
)

func stampText(s stamp.Stamp) string {
	layouts := map[stamp.Kind]string{
		stamp.Uptime: "+4m5.999999s", stamp.Yearless: "Jan 2 15:04:05.999999999",
		stamp.Zoneless: "2006-01-02 15:04:05.999999999", stamp.Absolute: "2006-01-02 15:04:05.999999999Z",
	}
	return time.Unix(0, s.Nanos).UTC().Format(layouts[s.Kind])
}

// parsed is one record of a test's text, as the index would show it.
type parsed struct {
	Entry
	Labels Labels
	model.Record
}

func parseText(text string, pieceSize int) []parsed { return parseWith(new(Parser), text, pieceSize) }

func parseWith(p *Parser, text string, pieceSize int) (records []parsed) {
	data := []byte(text)
	dialect := DialectOf(data, Hints{})
	for from, newlines := (Position{}), 0; from.Offset < len(data); newlines += p.Newlines {
		to := Cut(data, from, pieceSize, dialect)
		drain(p.Parse(data, from, to, dialect))
		for _, e := range p.Entries {
			r := model.Record{Raw: string(p.Raw(data, &e)), Line: newlines + int(e.Line) + 1}
			new(Decoder).Decode([]byte(r.Raw), dialect, &r)
			labels := p.Labels[e.Labels]
			e.Line, e.Labels, e.further = 0, 0, 0
			records = append(records, parsed{e, labels, r})
		}
		from = to
	}
	return records
}

const wholeText = 1 << 40

// padding keeps a test's lines from being over half of their file, which would split them at any header they quote.
var padding = strings.Repeat("\n", 4096)

// lineCases give for each line: stamp | severity | host program/subsystem | caller | message
var lineCases = [][2]string{
	// Wrappers.
	{`May 14 10:00:01.250000 node-a kubenswrapper[7]: I0514 10:00:01.249000    7 sync.go:41] ready`, `May 14 10:00:01.25 | info | node-a kubelet/sync | sync.go:41 | ready`},
	{`May 14 10:00:02 node-a hyperkube[7]: E0514 10:00:01.900000 7 sync.go:41] late`, `May 14 10:00:01.9 | error | node-a kubelet/sync | sync.go:41 | late`},
	{`May 14 10:00:02 node-a app[7]: E0514 12:00:01.900000 7 sync.go:41] other zone`, `May 14 10:00:02 | error | node-a app/sync | sync.go:41 | other zone`},
	{`May  4 10:00:02 node-a kernel: eth0 is up`, `May 4 10:00:02 | unknown | node-a kernel/ |  | eth0 is up`},
	{`Okt 4 10:00:02 node-a systemd[1]: Started x.`, `Oct 4 10:00:02 | unknown | node-a systemd/ |  | Started x.`},
	{`févr. 04 10:00:02 node-a (sd-pam)[9]: closed`, `Feb 4 10:00:02 | unknown | node-a (sd-pam)/ |  | closed`},
	{`May 14 10:00:02 systemd[1]: no host`, `May 14 10:00:02 | unknown |  systemd/ |  | no host`},
	{`2024-05-14T12:00:02+0200 node-a crio[3]: up`, `2024-05-14 10:00:02Z | unknown | node-a crio/ |  | up`},
	{`2024-05-14T10:00:02.500000+00:00 node-a kernel: up`, `2024-05-14 10:00:02.5Z | unknown | node-a kernel/ |  | up`},
	{`2024-05-14T10:00:02+00:00 starting server: now`, `2024-05-14 10:00:02Z | unknown |  / |  | starting server: now`},
	{`Tue 2024-05-14 12:00:02 CEST node-a kubelet.service[7]: up`, `2024-05-14 10:00:02Z | unknown | node-a kubelet/ |  | up`},
	{`Tue 2024-05-14 12:00:02 IST node-a init.scope[1]: up`, `2024-05-14 12:00:02 | unknown | node-a systemd/ |  | up`},
	{`Tue 2024-05-14 13:00:02 +03 node-a x[1]: up`, `2024-05-14 10:00:02Z | unknown | node-a x/ |  | up`},
	{`1715680802.500000 node-a x[1]: up`, `2024-05-14 10:00:02.5Z | unknown | node-a x/ |  | up`},
	{`[   62.500000] node-a x[1]: up`, `+1m2.5s | unknown | node-a x/ |  | up`},
	{`{"__REALTIME_TIMESTAMP" : "1715680802500000","PRIORITY":"4","_HOSTNAME":"node-a","_COMM":"x","MESSAGE":"a \"b\""}`, `2024-05-14 10:00:02.5Z | warning | node-a x/ |  | a "b"`},
	{`{"MESSAGE":[27,91,49,109,104,105],"SYSLOG_IDENTIFIER":["x","y"],"__REALTIME_TIMESTAMP":"1715680802000000"}`, `2024-05-14 10:00:02Z | unknown |  x/ |  | hi`},
	{`{"PRIORITY":"6","MESSAGE":"E0514 10:00:02.000000 1 a.go:1] bad","__REALTIME_TIMESTAMP":"1715680802000000"}`, `2024-05-14 10:00:02Z | error |  /a | a.go:1 | bad`},
	{`2024-05-14T10:00:01.000000007Z stderr F:x W0514 10:00:01.000000 1 a.go:1] slow`, `2024-05-14 10:00:01.000000007Z | warning |  /a | a.go:1 | slow`},
	{`{"log":"level=error msg=\"no disk\"\n","stream":"stderr","time":"2024-05-14T10:00:01.5Z"}`, `2024-05-14 10:00:01.5Z | error |  / |  | no disk`},
	{`    May 14 10:00:02 node-a x[1]: E0514 10:00:02.000000 1 a.go:1] pasted`, `May 14 10:00:02 | error | node-a x/a | a.go:1 | pasted`},
	{`<131>May 14 10:00:02 haproxy[8]: down`, `May 14 10:00:02 | error |  haproxy/ |  | down`},
	{`2024-05-14T12:00:01+0200 node-a x[1]: I0514 12:00:01.500000 1 a.go:1] local`, `2024-05-14 10:00:01.5Z | info | node-a x/a | a.go:1 | local`},
	{`{"__REALTIME_TIMESTAMP":"1715680802000000","_SYSTEMD_UNIT":"crio.service","MESSAGE":["a","b"]}`, "2024-05-14 10:00:02Z | unknown |  crio/ |  | a\nb"},
	{`5月 14 10:00:02 node-a x[1]: up`, `May 14 10:00:02 | unknown | node-a x/ |  | up`},
	{`мая 14 10:00:02 node-a x[1]: up`, `May 14 10:00:02 | unknown | node-a x/ |  | up`},
	{`[   62.500000] node-a x[1]: I0514 10:00:01.500000 1 a.go:1] up`, `May 14 10:00:01.5 | info | node-a x/a | a.go:1 | up`},
	// klog.
	{`E20240514 10:00:01.500000 1 a.cc:1] glog`, `2024-05-14 10:00:01.5 | error |  /a.cc | a.cc:1 | glog`},
	{`ERROR: logging before flag.Parse: I0514 10:00:01.500000 1 a.go:1] early`, `May 14 10:00:01.5 | info |  /a | a.go:1 | early`},
	{`I0514 10:00:01.000001       1 pkg/a.go:1] "Said \"hi\"" to="b c" n=2`, `May 14 10:00:01.000001 | info |  /a | pkg/a.go:1 | Said "hi" to="b c" n=2`},
	{`F0229 10:00:01.000000 1 a.go:1] "x" is not ready`, `Feb 29 10:00:01 | fatal |  /a | a.go:1 | "x" is not ready`},
	{`  I0514 10:00:01.000000 1 a.go:1] under Ginkgo`, `May 14 10:00:01 | info |  /a | a.go:1 | under Ginkgo`},
	{`I0514 10:00:01.000000000 - script - start [x]`, `May 14 10:00:01 | info |  / |  | script - start [x]`},
	{`I1345 10:00:01.000000 1 a.go:1] no such day`, ` | unknown |  / |  | I1345 10:00:01.000000 1 a.go:1] no such day`},
	// JSON.
	{`{"level":"warn","ts":"2024-05-14T12:00:01.5+0200","logger":"raft","caller":"a/b.go:2","msg":"slow","took":"2 s","n":{"level":"error"}}`, `2024-05-14 10:00:01.5Z | warning |  /raft | a/b.go:2 | slow took="2 s" n={"level":"error"}`},
	{`{"level":"info","ts":1715680801.25,"msg":"caf\u00e9 \ud83d\ude42"}`, `2024-05-14 10:00:01.25Z | info |  / |  | café 🙂`},
	{`{"level":"Level(-2)","ts":1.71568080125e+09,"msg":"chatty"}`, `2024-05-14 10:00:01.25Z | debug |  / |  | chatty`},
	{`{"ts":1715680801250.5,"caller":"kubelet/a.go:3","msg":"ok","v":0}`, `2024-05-14 10:00:01.2505Z | info |  /a | kubelet/a.go:3 | ok v=0`},
	{`{"ts":1715680801250,"caller":"a.go:3","msg":"bad","err":"x"}`, `2024-05-14 10:00:01.25Z | error |  /a | a.go:3 | bad err=x`},
	{`{"level":50,"time":1715680801250,"msg":"pino"}`, `2024-05-14 10:00:01.25Z | error |  / |  | pino`},
	{`{"level":"error","msg":"cut","err":"half a val`, ` | error |  / |  | cut "err":"half a val`},
	{`{"level":"high","message":"not a level"}`, ` | unknown |  / |  | not a level level=high`},
	{`{"kind":"Event","level":"Metadata","auditID":"a1","requestURI":"/api?a\u0026b","verb":"get","responseStatus":{"code":503},"requestReceivedTimestamp":"2024-05-14T10:00:00.000000Z","stageTimestamp":"2024-05-14T10:00:01.000000Z"}`,
		`2024-05-14 10:00:01Z | error |  audit/ |  | get /api?a&b 503 level=Metadata auditID=a1 responseStatus={"code":503} requestReceivedTimestamp=2024-05-14T10:00:00.000000Z stageTimestamp=2024-05-14T10:00:01.000000Z`},
	{`{"auditID":"a1","verb":"get","requestURI":"/x","responseStatus":{"code":404}}`, ` | warning |  audit/ |  | get /x 404 auditID=a1 responseStatus={"code":404}`},
	// logfmt.
	{`time="2024-05-14 10:00:01.5Z" level=warning msg="level=info asked" id=3`, `2024-05-14 10:00:01.5Z | warning |  / |  | level=info asked id=3`},
	{`ts=2024-05-14T10:00:01Z caller=a.go:1 msg=up level=debug logger=db stray`, `2024-05-14 10:00:01Z | debug |  /db | a.go:1 | up stray`},
	{`HOME=/root SHELL=sh`, ` | unknown |  / |  | HOME=/root SHELL=sh`},
	{`ERRO[0003] no route     peer=b`, ` | error |  / |  | no route     peer=b`},
	// Plain text.
	{"2024-05-14T10:00:01Z\tERROR\tctl.web\ta/b.go:4\tno cert\t{\"path\": \"/x\"}", `2024-05-14 10:00:01Z | error |  /ctl.web | a/b.go:4 | no cert path=/x`},
	{"1.7156808015e+09\tinfo\tstarted", `2024-05-14 10:00:01.5Z | info |  / |  | started`},
	{`2024-05-14 10:00:01.500000 W | rafthttp: lost peer`, `2024-05-14 10:00:01.5 | warning |  /rafthttp |  | lost peer`},
	{`2024-05-14T10:00:01.500Z|00012|poll(main2)|EMER|a|b`, `2024-05-14 10:00:01.5Z | fatal |  /poll |  | a|b`},
	{`May 14 10:00:01.100000 node-a ovsdb[2]: ovs|00001|dns|WARN|no file`, `May 14 10:00:01.1 | warning | node-a ovsdb/dns |  | no file`},
	{`May 14 10:00:01 node-a NetworkManager[2]: <warn>  [1715680801.2500] link down`, `May 14 10:00:01.25 | warning | node-a NetworkManager/ |  | link down`},
	{`2024/05/14 10:00:01 error count is 0`, `2024-05-14 10:00:01 | unknown |  / |  | error count is 0`},
	{`2024/05/14 10:00:01 main.go:9: WARNING: odd`, `2024-05-14 10:00:01 | warning |  / | main.go:9 | odd`},
	{`2024/05/14 10:00:01 [emerg] no port`, `2024-05-14 10:00:01 | fatal |  / |  | no port`},
	{`INFO: 2024/05/14 10:00:01 dialled`, `2024-05-14 10:00:01 | info |  / |  | dialled`},
	{`2024-05-14 10:00:01,250 - app.db - CRITICAL - gone`, `2024-05-14 10:00:01.25 | fatal |  /app.db |  | gone`},
	{`2024-05-14 10:00:01.250 [main] WARN pool is low`, `2024-05-14 10:00:01.25 | warning |  / |  | pool is low`},
	{`raft2024/05/14 10:00:01 INFO: 8e became leader`, `2024-05-14 10:00:01 | info |  /raft |  | 8e became leader`},
	{`[2024-05-14 10:00:01.250][1][critical][main] no config`, `2024-05-14 10:00:01.25 | fatal |  / |  | [main] no config`},
	{`2024-05-14T10:00:01.250000Z 0 [ERROR] [MY-1] gone`, `2024-05-14 10:00:01.25Z | error |  / |  | [MY-1] gone`},
	{`14-May-2024 10:00:01.250 SEVERE [main] gone`, `2024-05-14 10:00:01.25 | error |  / |  | [main] gone`},
	{`WARN  [main] 2024-05-14 10:00:01,250 slow`, `2024-05-14 10:00:01.25 | warning |  / |  | slow`},
	{`1:M 14 May 2024 10:00:01.250 * Ready`, `2024-05-14 10:00:01.25 | info |  / |  | Ready`},
	{`debug 2024-05-14T10:00:01.250+0000 7f osd`, `2024-05-14 10:00:01.25Z | debug |  / |  | 7f osd`},
	{`kern: warning: [2024-05-14T10:00:01.25Z]: hot`, `2024-05-14 10:00:01.25Z | warning |  / |  | hot`},
	{`Trace[1715680801]: [2s] END`, ` | unknown |  / |  | Trace[1715680801]: [2s] END`},
	{`WARNING:root:careful`, ` | warning |  /root |  | careful`},
	{`[2024-05-14T10:00:01Z INFO  boot::net] up`, `2024-05-14 10:00:01Z | info |  /boot::net |  | up`},
	{`2024-05-14T10:00:01.250000Z  INFO padded`, `2024-05-14 10:00:01.25Z | info |  / |  | padded`},
	{`[ERROR] plugin/errors: 2 no answer`, ` | error |  / |  | plugin/errors: 2 no answer`},
	{`Error from server (NotFound)`, ` | unknown |  / |  | Error from server (NotFound)`},
	{`INFORMATIONS follow`, ` | unknown |  / |  | INFORMATIONS follow`},
	{`10.0.0.1 - - [14/May/2024:12:00:01 +0200] "GET /"`, `2024-05-14 10:00:01Z | unknown |  / |  | 10.0.0.1 - - [14/May/2024:12:00:01 +0200] "GET /"`},
	{`May 14 10:00:01.250: FAIL: no volume`, `May 14 10:00:01.25 | error |  / |  | no volume`},
	{`  STEP: waiting @ 05/14/24 10:00:01.25`, `2024-05-14 10:00:01.25 | unknown |  / |  | STEP: waiting @ 05/14/24 10:00:01.25`},
	{`  [FAILED] in [It] - /src/a_test.go:4 @ 05/14/24 10:00:01`, `2024-05-14 10:00:01 | error |  / |  | [FAILED] in [It] - /src/a_test.go:4 @ 05/14/24 10:00:01`},
	{`fatal error: out of memory`, ` | fatal |  / |  | fatal error: out of memory`},
	{`<3>[    2.500000] sda: failed`, `+0m2.5s | error |  / |  | sda: failed`},
	{`[    2.500000] systemd[1]: Started x.`, `+0m2.5s | unknown |  / |  | systemd[1]: Started x.`},
	{`[Tue May 14 10:00:01 2024] sda: ok`, `2024-05-14 10:00:01 | unknown |  / |  | sda: ok`},
	{`type=AVC msg=audit(1715680801.250:7): denied`, `2024-05-14 10:00:01.25Z | unknown |  / |  | type=AVC msg=audit(1715680801.250:7): denied`},
	// Fields between the stamp and the level.
	{`2024-05-14 13:00:03.250 +03 [73]: [2-1] user=ann,db=shop FATAL:  no room`, `2024-05-14 10:00:03.25Z | fatal |  / |  | no room`},
	{`2024-05-14 10:00:03 UTC [73] ann shop LOG:  ready`, `2024-05-14 10:00:03Z | info |  / |  | ready`},
	{`2024-05-14 10:00:03 UTC:10.0.0.1(5123):ann@shop:[73]:ERROR:  no table`, `2024-05-14 10:00:03Z | error |  / |  | no table`},
	{`2024-05-14 10:00:04.250 UTC,"ann","shop",74,"[local]",66.4a,1,"",,,0,ERROR,42P01,"no ""x""","why",,,,,"SELECT 1",,,""`, `2024-05-14 10:00:04.25Z | error |  / |  | no "x" detail=why query="SELECT 1"`},
	{`[Tue May 14 10:00:02.250000 2024] [proxy:error] [pid 7] gone`, `2024-05-14 10:00:02.25 | error |  / |  | [pid 7] gone`},
	{`2024-05-14 10:00:01,250:root:WARNING:low`, `2024-05-14 10:00:01.25 | warning |  / |  | low`},
	{`2024-05-14 10:00:01,250 [myid:1] - WARN  [main] low`, `2024-05-14 10:00:01.25 | warning |  / |  | [main] low`},
	{`2024-05-14 10:00:01,250 worker       ERROR    gone`, `2024-05-14 10:00:01.25 | error |  / |  | gone`},
	{`2024-05-14 10:00:01 | shop | error | gone`, `2024-05-14 10:00:01 | error |  / |  | gone`},
	{`2024.05.14 10:00:01.250 [ 7 ] {} <Error> gone`, `2024-05-14 10:00:01.25 | error |  / |  | gone`},
	{`[2024-05-14 10:00:01] prod.ERROR: gone`, `2024-05-14 10:00:01 | error |  / |  | gone`},
	{`[2024-05-14 10:00:01,250: ERROR/Main] gone`, `2024-05-14 10:00:01.25 | error |  / |  | gone`},
	{`2024-05-14  9:00:01 0 [Note] up`, `2024-05-14 09:00:01 | info |  / |  | up`},
	{`2024-05-14T10:00:01.250Z [main] ERROR gone`, `2024-05-14 10:00:01.25Z | error |  / |  | gone`},
	{`2024-05-14T10:00:01.250Z error: gone`, `2024-05-14 10:00:01.25Z | error |  / |  | gone`},
	{`2024-05-14T10:00:01Z E! gone`, `2024-05-14 10:00:01Z | error |  / |  | gone`},
	{`2024-05-14T10:00:01.250+0000 W NETWORK  slow`, `2024-05-14 10:00:01.25Z | warning |  / |  | NETWORK  slow`},
	{`05-14 10:00:01.250  12  13 E Tag: gone`, `May 14 10:00:01.25 | error |  / |  | Tag: gone`},
	{`2024-05-14 10:00:01 E0514 10:00:01.250000 1 a.go:1] twice`, `2024-05-14 10:00:01.25 | error |  /a | a.go:1 | twice`},
	{`2024/05/14 10:00:01 got ERROR from the peer`, `2024-05-14 10:00:01 | unknown |  / |  | got ERROR from the peer`},
	{`2024/05/14 10:00:01 http: error: gone`, `2024-05-14 10:00:01 | unknown |  / |  | http: error: gone`},
	{`2024/05/14 10:00:01 I am up`, `2024-05-14 10:00:01 | unknown |  / |  | I am up`},
	{`2024/05/14 10:00:01 +12 rows`, `2024-05-14 10:00:01 | unknown |  / |  | +12 rows`},
	{`2024/05/14 10:00:01 plan B E is next`, `2024-05-14 10:00:01 | unknown |  / |  | plan B E is next`},
	// Other dates, and headers that start with something else.
	{`24/05/14 10:00:02 ERROR Scheduler: lost`, `2024-05-14 10:00:02 | error |  / |  | Scheduler: lost`},
	{`14.05.2024 10:00:02 WARN low`, `2024-05-14 10:00:02 | warning |  / |  | low`},
	{`5/14/2024 12:00:02 AM [WARN] low`, `2024-05-14 00:00:02 | warning |  / |  | low`},
	{`May 14, 2024 1:00:02 PM shop.Main run`, `2024-05-14 13:00:02 | unknown |  / |  | shop.Main run`},
	{`Tue, 14 May 2024 10:00:02 GMT shop up`, `2024-05-14 10:00:02Z | unknown |  / |  | shop up`},
	{`20240514 10:00:02 INFO up`, `2024-05-14 10:00:02 | info |  / |  | up`},
	{`1969-12-31 23:59:58.5 INFO early`, `1969-12-31 23:59:58.5 | info |  / |  | early`},
	{`1715680801250 ERROR gone`, `2024-05-14 10:00:01.25Z | error |  / |  | gone`},
	{`1715680801.250    7 10.0.0.1 TCP_MISS/200`, `2024-05-14 10:00:01.25Z | unknown |  / |  | 7 10.0.0.1 TCP_MISS/200`},
	{`1715680801 bytes were sent`, ` | unknown |  / |  | 1715680801 bytes were sent`},
	{`E, [2024-05-14T10:00:01.250000 #7] ERROR -- : gone`, `2024-05-14 10:00:01.25 | error |  / |  | gone`},
	{`[W 240514 10:00:01 web:9] slow`, `2024-05-14 10:00:01 | warning |  /web:9 |  | slow`},
	{`[7] 2024/05/14 10:00:01.250000 [WRN] slow`, `2024-05-14 10:00:01.25 | warning |  / |  | slow`},
	{`10:00:01.250 [main] ERROR gone`, ` | error |  / |  | gone`},
	{`[10:00:01 WRN] low`, ` | warning |  / |  | low`},
	{`[main] WARN low`, ` | warning |  / |  | low`},
	{`Started 2024-05-14 10:00:01 by ann`, ` | unknown |  / |  | Started 2024-05-14 10:00:01 by ann`},
	{`<4>low`, ` | warning |  / |  | low`},
	{`1:M 14 May 2024 10:00:01.250 # no disk`, `2024-05-14 10:00:01.25 | warning |  / |  | no disk`},
	{"fail: Shop.Till[3]\n      gone", ` | error |  /Shop.Till |  | gone`},
	{`debug 2024-05-14T10:00:01.250+0000 7f0000000700  0 log_channel(cluster) log [WRN] : low`, `2024-05-14 10:00:01.25Z | warning |  / |  | low`},
	{`debug 2024-05-14T10:00:01.250+0000 7f0000000700 -1 osd.1 no reply`, `2024-05-14 10:00:01.25Z | error |  / |  | osd.1 no reply`},
	{`2024-05-14T10:00:01.250000+0000 mon.a (mon.0) 41 : cluster [ERR] full`, `2024-05-14 10:00:01.25Z | error |  / |  | full`},
	{`2024-05-14 10:00:01.250000 mon.a mon.0 10.0.0.1:6789/0 41 : cluster [WRN] low`, `2024-05-14 10:00:01.25 | warning |  / |  | low`},
	{`2024-05-14 10:00:01,250 worker ERROR gone`, `2024-05-14 10:00:01.25 | error |  / |  | gone`},
	{`[10:00:01] [Server thread/WARN]: low`, ` | warning |  / |  | low`},
	// Syslog.
	{`<27>1 2024-05-14T12:00:01.25+02:00 node-a smartd 26 ID7 [a@1 k="v]"][b@1] disk`, `2024-05-14 10:00:01.25Z | error | node-a smartd/ |  | disk`},
	{`2024-05-14T12:00:01.25+02:00 node-a smartd - - - disk`, `2024-05-14 10:00:01.25Z | unknown | node-a smartd/ |  | disk`},
	{`<28>2024-05-14T10:00:01Z box smartd: disk`, `2024-05-14 10:00:01Z | warning | box smartd/ |  | disk`},
	{`May 14 10:00:01 box daemon.err smartd[2]: disk`, `May 14 10:00:01 | error | box smartd/ |  | disk`},
	// Rarer JSON keys.
	{`{"t":{"$date":"2024-05-14T10:00:01.250+00:00"},"s":"W","c":"NET","msg":"slow"}`, `2024-05-14 10:00:01.25Z | warning |  /NET |  | slow c=NET`},
	{`{"@t":"2024-05-14T10:00:01.25Z","@l":"Error","@m":"gone"}`, `2024-05-14 10:00:01.25Z | error |  / |  | gone`},
	{`{"instant":{"epochSecond":1715680801,"nanoOfSecond":250000000},"level":"WARN","message":"low"}`, `2024-05-14 10:00:01.25Z | warning |  / |  | low`},
	{`{"log":{"level":"warn"},"message":"low"}`, ` | warning |  / |  | low log={"level":"warn"}`},
	{`{"event":"gone","level":"error","n":1}`, ` | error |  / |  | gone n=1`},
	{`{"event":"add","msg":"seen"}`, ` | unknown |  / |  | seen event=add`},
	{`{"logLevel":"debug","type":"multus"}`, ` | unknown |  / |  | logLevel=debug type=multus`},
	{`{"level":3,"timestamp":1715680801.25,"short_message":"gone"}`, `2024-05-14 10:00:01.25Z | error |  / |  | gone`},
	{`{"levelno":30,"created":1715680801.25,"msg":"low"}`, `2024-05-14 10:00:01.25Z | warning |  / |  | low`},
	// Supervisors, and one process with several components.
	{`May 14 10:00:01 node-a k0s[7]: time="2024-05-14 10:00:01" level=info msg="E0514 10:00:01.250000 8 a.go:1] \"gone\"" component=kubelet stream=stderr`, `May 14 10:00:01.25 | error | node-a kubelet/a | a.go:1 | gone`},
	{`time="2024-05-14 10:00:01" level=info msg="{\"level\":\"warn\",\"ts\":\"2024-05-14T10:00:01.25Z\",\"msg\":\"slow\"}" component=etcd`, `2024-05-14 10:00:01.25 | warning |  etcd/ |  | slow`},
	{`time="2024-05-14 10:00:01" level=info msg="Starting to supervise" component=etcd`, `2024-05-14 10:00:01 | info |  / |  | Starting to supervise component=etcd`},
	{`May 14 10:00:01 node-a k3s[7]: E0514 10:00:01.250000 7 pod_workers.go:1] gone`, `May 14 10:00:01.25 | error | node-a kubelet/pod_workers | pod_workers.go:1 | gone`},
	{`May 14 10:00:01 node-a k3s[7]: E0514 10:00:01.250000 7 server.go:1] gone`, `May 14 10:00:01.25 | error | node-a k3s/server | server.go:1 | gone`},
	{`May 14 10:00:01 node-a k3s[7]: {"level":"warn","ts":"2024-05-14T10:00:01Z","caller":"a/b.go:1","msg":"slow"}`, `May 14 10:00:01 | warning | node-a etcd/ | a/b.go:1 | slow`},
	{`May 14 10:00:01 node-a k3s[7]: {"level":"warn","ts":"2024-05-14T10:00:01Z","logger":"etcd-client","caller":"a/b.go:1","msg":"retry"}`,
		`May 14 10:00:01 | warning | node-a k3s/etcd-client | a/b.go:1 | retry`},
	{`May 14 10:00:01 node-a k3s[7]: {"level":"warn","caller":"a/b.go:1","msg":"slow"}`, `May 14 10:00:01 | warning | node-a etcd/ | a/b.go:1 | slow`},
	{`May 14 10:00:01 node-a microk8s.daemon-kubelite[7]: I0514 10:00:01.250000 7 proxier.go:1] up`, `May 14 10:00:01.25 | info | node-a kube-proxy/proxier | proxier.go:1 | up`},
	{`May 14 10:00:01 node-a microshift[7]: kubelet E0514 10:00:01.250000 7 a.go:1] gone`, `May 14 10:00:01.25 | error | node-a kubelet/a | a.go:1 | gone`},
	// Colours.
	{"\x1b[2m2024-05-14T10:00:01Z\x1b[0m \x1b[31mERROR\x1b[0m fu\x1b[38:5:1mll\x1b]0;title\a \x1b[3", `2024-05-14 10:00:01Z | error |  / |  | full`},
	{`[1mSTEP:[0m go [38;5;243m05/14/24 10:00:01.5[0m`, `2024-05-14 10:00:01.5 | unknown |  / |  | STEP: go 05/14/24 10:00:01.5`},
	{`May 14 10:00:01 node-a x[1]: #033[33mWARN#033[0m low`, `May 14 10:00:01 | warning | node-a x/ |  | low`},
	{`{"level":"info","msg":"\u001b[32mgreen\u001b[0m"}`, ` | info |  / |  | green`},
	{`INFO rate(x[5m]) [10m:1m] [1m30s] [red]`, ` | info |  / |  | rate(x[5m]) [10m:1m] [1m30s] [red]`},
}

func TestLines(t *testing.T) {
	for _, c := range lineCases {
		records := parseText(c[0]+padding, wholeText)
		if len(records) != 1 {
			t.Errorf("%s\ngives %d records", c[0], len(records))
			continue
		}
		r := records[0]
		got := fmt.Sprintf("%s | %s | %s %s/%s | %s | %s", stampText(r.Stamp), r.Entry.Severity, r.Labels.Host, r.Labels.Program, r.Labels.Subsystem, r.Caller, r.Message)
		if got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func TestFields(t *testing.T) {
	for _, c := range [][2]string{
		{`E0514 10:00:01.000000 1 a.go:1] "No lease" err="Put \"x\": pod=\"y\"" pods=["a","b c"] event={"ID":"1 2"} n=`, `"No lease" [{"err" "Put \"x\": pod=\"y\""} {"pods" "[\"a\",\"b c\"]"} {"event" "{\"ID\":\"1 2\"}"} {"n" ""}]`},
		{"I0514 10:00:01.000000 1 a.go:1] \"Probe\" output=<\n\tone\n\t> two\n > pod=\"a/b\"", `"Probe" [{"output" "one\n> two"} {"pod" "a/b"}]`},
		{`I0514 10:00:01.000000 1 a.go:1] free text with a=b`, `"free text with a=b" []`},
		{`E0514 10:00:01.000000 1 a.go:1] ctl/web "msg"="No \"x\"" "error"="gone" "n"={"a":1}`, `"No \"x\"" [{"error" "gone"} {"n" "{\"a\":1}"}]`},
		{`{"msg":"m","level":"info","err":"a\nb","n":[1, 2]}`, `"m" [{"err" "a\nb"} {"n" "[1, 2]"}]`},
		{`level=info msg=m error="a \"b\""`, `"m" [{"error" "a \"b\""}]`},
		{`INFO[0000] pulled the image   ref=a size="2 MB"`, `"pulled the image" [{"ref" "a"} {"size" "2 MB"}]`},
	} {
		r := parseText(c[0]+padding, wholeText)[0]
		if got := fmt.Sprintf("%q %q", r.Text, r.Fields); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func TestEachBootHasItsOwnTime(t *testing.T) {
	const first = "[    0.000000] Linux\n[    1.000000] audit: type=2000 audit(1715680805.000:1): on\n" +
		"[    2.000000] rtc_cmos 00:00: setting system clock to 2024-05-14T10:00:02 UTC (1715680802)\n[  900.000000] up\n"
	const second = "[    0.000000] Linux\n[    5.000000] audit: type=2000 audit(1715684405.000:1): on\n"
	got := Boots([]byte(first + second + "[    0.000000] Linux\n" + padding))
	if want := []Boot{{0, 1715680800e9, true}, {len(first), 1715684400e9, true}, {len(first + second), 0, false}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func drain(batches iter.Seq[[]Entry]) {
	for range batches {
	}
}
