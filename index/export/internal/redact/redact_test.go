package redact

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"braid/model"
)

const (
	keyLine1 = "Qk9HVVMga2V5IG1hdGVyaWFsIGZvciBhIHRlc3Q7IGl0IG9wZW5zIG5vdGhpbmcu"
	keyLine2 = "U2Vjb25kIGxpbmUgb2YgdGhlIHNhbWUgbWFkZS11cCBrZXksIGFsc28gYm9ndXMh"
	jwt      = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJ0ZXN0In0.c2lnbmF0dXJl"
)

var nodes = []string{"ip-10-0-1-23.ec2.internal", "master-0.prod.acme", "worker-54-12-0-9", "plain-0"}

// The nodes take ip-1 and ip-2, domain-1 and domain-2. In want, ~ stands for "redacted-".
var replaced = []struct{ text, want string }{
	{"dial tcp 10.2.3.4:6443: refused, 10.2.3.5, 10.2.3.4.", "dial tcp ~ip-3:6443: refused, ~ip-4, ~ip-3."},
	{"10.128.0.0/14 10.0.0.1-10.0.0.9 ep_10.0.0.1_x", "~ip-3/14 ~ip-4-~ip-5 ep_~ip-4_x"},
	{"10.0.0.1.443 > 010.000.000.001", "~ip-3.443 > ~ip-3"},
	{"127.0.0.1 and [::1]:80", "~loopback-1 and [~loopback-2]:80"},
	{"[fd00:10::5]:2379 FD00:10:0:0:0:0:0:5: fe80::1%eth0 ip:2001:db8::/32", "[~ip-3]:2379 ~ip-3: ~ip-4%eth0 ip:~ip-5/32"},
	{"peer.::2 acme.com-fd00::1", "peer.~ip-3 ~domain-3-~ip-4"},
	{"::ffff:10.0.1.23", "~ip-1"},
	{"0A:58:0a:80:00:02 0a-58-0a-80-00-02 mac:02:11:22:33:44:55", "~mac-1 ~mac-1 mac:~mac-2"},
	{`a\n10.9.9.9\t10.9.9.9 %2F10.9.9.9 \u003e10.9.9.9 ` + "\x1b[31m10.9.9.9", `a\n~ip-3\t~ip-3 %2F~ip-3 \u003e~ip-3 ` + "\x1b[31m~ip-3"},
	{"etcd-ip-10-0-1-23.ec2.internal ip-10-0-1-23 10.0.1.23", "etcd-ip-~ip-1.~domain-1 ip-~ip-1 ~ip-1"},
	{"nodes/master-0.prod.acme/master-0.prod.acme_logs_kubelet.gz api.prod.acme", "nodes/master-0.~domain-2/master-0.~domain-2_logs_kubelet.gz ~domain-3"},
	{"worker-54-12-0-9 54.12.0.9", "worker-~ip-2 ~ip-2"},
	{"https://api.shop.example.com:6443/x API.SHOP.EXAMPLE.COM. *.apps.shop.de", "https://~domain-3:6443/x ~domain-3. *.~domain-4"},
	{"db.example.org.log db.example.org.17f3a db.example.org-x7k2p", "~domain-3.log ~domain-3.17f3a ~domain-3-x7k2p"},
	{"https://vault.acme/v1 db.shop.svc.cluster.local quay.io/acme/app:1.2", "https://~domain-3/v1 ~domain-4 ~domain-5/acme/app:1.2"},
	{"console.apps.c1.acme api-int.c1.acme prod.acme", "~domain-3 ~domain-4 ~domain-2"},
	{"api.c1.acme *.apps.c1.ACME master-0.prod.acme.customer.com", "~domain-3 *.~domain-4 ~domain-5"},
	{"registry.acme.com/v2/app api.acme.in", "~domain-3/v2/app ~domain-4"},
	{"<Ann.Lee+ops@acme.com> ann.lee+ops%40acme.com 'o'neil@acme.museum' josé@acme.com", "<~email-1> ~email-1 '~email-2' ~email-3"},
	{"Authorization: Bearer " + jwt + " id=" + jwt, "Authorization: Bearer ~token-1 id=~token-1"},
	{`bearer a1b2c3d4e5 "Authorization":["Basic dTpw"] sha256~` + strings.Repeat("aB3", 14), `bearer ~token-1 "Authorization":["Basic ~token-2"] ~token-3`},
	{"postgres://app:s3c/r@t@db:5432/x redis://:pw@10.0.1.23", "postgres://app:~password-1@db:5432/x redis://:~password-2@~ip-1"},
	{"https://app:p@ss@proxy.acme.com/a@b", "https://app:~password-1@~domain-3/a@b"},
	{`--password=hunter2 {"password": "hunter2"} {\"db_password\":\"a b\"} password="a b" ?access_token=abcd1234efgh&x=1`,
		`--password=~password-1 {"password": "~password-1"} {\"db_password\":\"~password-2\"} password="~password-2" ?access_token=~token-1&x=1`},
	{"a -----BEGIN EC PRIVATE KEY-----\n" + keyLine1 + "\nQQ==\n-----END EC PRIVATE KEY----- b " +
		`"-----BEGIN EC PRIVATE KEY-----\n` + keyLine1 + `\nQQ==\n-----END EC PRIVATE KEY-----\n"`, `a ~key-1 b "~key-1\n"`},
	{"-----BEGIN PRIVATE KEY-----\n" + keyLine1 + "\n" + keyLine2 + "\nU2Vj... cut", "~key-1... cut"},
	{"2026-03-17T09:00:00Z stdout F " + keyLine1, "2026-03-17T09:00:00Z stdout F ~key-1"},
	{"ca: LS0tLS1CRUdJTiBCT0dVUw==", "ca: ~key-1"},
}

var kept = []string{
	"2026-03-17T09:41:07.123456Z 09:41:07 I0317 09:41:07.123456 1 prober.go:107] took 1.5s",
	"v1.31.2 4.18.0-0.nightly-2026-03-17-101010 5.14.0-427.40.1.el9_4.x86_64 v1.2.3.4 version=\"4.18.0.1\" 1.3.6.1.4.1.311 Chrome/120.0.0.0",
	"apps.openshift.io/v1 leases.coordination.k8s.io kubernetes.io/projected monitoring.coreos.com k8s.ovn.org/pod-networks",
	`widgets.acme.io/v1beta1 /apis/acme.io/v1/widgets in API group "acme.io"`,
	"k8s.io/client-go@v0.31.1/tools/cache/reflector.go:243 github.com/spf13/cobra go.etcd.io/etcd/server/v3 types.pb.go:443",
	"kubelet.service user@1000.service multi-user.target run.sh app.py libc.so README.md tls.crt current.log data.tar.gz",
	"java.net.SocketException net.ipv4.ip_forward metadata.name spec.to.name *v1.Pod apps.v1.Deployment api.pb.go logger.info",
	"std::bad_alloc Face::add /Link/2::/run a :: b AB:CD:EF:01:23:45:67:89:AB:CD:EF:01:23:45:67:89 2024-10-11-10-36-25",
	"invalid bearer token, Bearer realm=\"x\" token=true password=\"\" the password is wrong: token: expired",
	"docker://busybox:1.36@sha256:" + strings.Repeat("0a", 32) + " cri-o://" + strings.Repeat("9f", 32) + " unix:///run/crio/crio.sock",
	"5268b2f2-ae2a-ef0c-7f2e-7a6e651ed702 plain-0 /var/lib/kubelet/pods/5268b2f2ae2aef0c7f2e7a6e651ed702/volumes/ConfigMap1",
}

func newRedactor(patterns ...*regexp.Regexp) *Redactor {
	return NewTable(nodes, patterns, nil).NewRedactor(func() {})
}

func TestReplaces(t *testing.T) {
	for _, c := range replaced {
		if got := strings.ReplaceAll(newRedactor().Text(c.text), "redacted-", "~"); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestKeeps(t *testing.T) {
	for _, text := range kept {
		if got := newRedactor().Text(text); got != text {
			t.Errorf("\n got %q\nwant %q", got, text)
		}
	}
}

func TestOtherHostsOfANodesOrganisation(t *testing.T) {
	r := NewTable([]string{"master-0.prod.acme.zone"}, nil, nil).NewRedactor(func() {})
	if got, want := r.Text("db.acme.zone time.zone"), "redacted-domain-2 time.zone"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOwnPatterns(t *testing.T) {
	r := newRedactor(regexp.MustCompile(`account=(\d+)`), regexp.MustCompile(`Acme Corp|com/private|x*`))
	got := r.Text("account=123 Acme Corp account=123 www.acme.com/private")
	if want := "account=redacted-text-1 redacted-text-2 account=redacted-text-1 redacted-domain-3redacted-text-3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecordHidesTheLastLineOfAKey(t *testing.T) {
	r := model.Record{Message: "Ym9ndXM=", Raw: "09:00:00 stdout F Ym9ndXM=", Source: "nodes/master-0.prod.acme/log"}
	newRedactor().Record(&r)
	if r.Message != "redacted-key-1" || r.Raw != "09:00:00 stdout F redacted-key-1" || r.Source != "nodes/master-0.redacted-domain-2/log" {
		t.Errorf("got %+v", r)
	}
}

func TestRawHidesAllThatItsMessageDoes(t *testing.T) {
	const stamp = "2026-03-17T09:00:00.000000000Z "
	for _, c := range []struct{ message, raw, want string }{
		{"paid account=12345", `{"msg":"paid","account":12345}`, `{"msg":"paid","account":~text-1}`},
		{"paid account=7", `{"msg":"paid","account":7}`, stamp + "paid account=~text-1"},
		{"to 10.7.7.7", "stdout P to 10.7.\nstdout F 7.7", stamp + "to ~ip-3"},
		{"id " + jwt, "stdout P id " + jwt[:30] + "\nstdout F " + jwt[30:], stamp + "id ~token-1"},
		{"by ann@acme.com", `{"msg":"by ann\u0040acme.com"}`, stamp + "by ~email-1"},
		{"db://u:a!b@db", `{"msg":"db:\/\/u:a!b@db"}`, stamp + "db://u:~password-1@db"},
		{"to 10.7.7.7", "10.8.8.8 to 10.7.7.7", "~ip-4 to ~ip-3"},
	} {
		r := model.Record{Time: time.Date(2026, 3, 17, 9, 0, 0, 0, time.UTC), Message: c.message, Raw: c.raw}
		newRedactor(regexp.MustCompile(`account=(\d+)`)).Record(&r)
		if got := strings.ReplaceAll(r.Raw, "redacted-", "~"); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.raw, got, c.want)
		}
	}
}

func TestPlainTextIsNotCopied(t *testing.T) {
	r := newRedactor()
	if n := testing.AllocsPerRun(10, func() { r.Text("10:36:25.1 prober.go:107] took 1.5s in k8s.io/api") }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// FuzzText wants no panic, the same result each time, and no text that hides an address after it.
func FuzzText(f *testing.F) {
	for _, c := range replaced {
		f.Add(c.text)
	}
	for _, text := range kept {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const planted = "198.51.100.77"
		text += "\npeer " + planted + " left"
		r := newRedactor()
		got := r.Text(text)
		if again := r.Text(text); again != got {
			t.Fatalf("first %q, then %q", got, again)
		}
		if strings.HasSuffix(got, planted+" left") {
			t.Fatalf("the address survives in %q", got)
		}
	})
}

func BenchmarkText(b *testing.B) {
	text := strings.Join(kept[:4], " ") + replaced[0].text
	r := newRedactor()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r.Text(text)
	}
}

// Text made of one short unit, repeated, is what would make a finder that looks ahead quadratic.
func BenchmarkRepetition(b *testing.B) {
	for _, unit := range []string{"a.", "1.", "1-", "a:", "::", "a@", "a://", "password=", "token=\"", "bearer ", "-----BEGIN A----- ", "eyJ", "sha256~", "[1;", "a+", "é",
		"key=", `value="`, "token=/", "Ab1/", "data:{", "secret=[", "token:\n ", `secret "`, "--token ", "a:b@", "$1$", "password is "} {
		b.Run(unit, func(b *testing.B) {
			text, r := strings.Repeat(unit, 1<<20/len(unit)), newRedactor()
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				r.Text(text)
			}
		})
	}
}
