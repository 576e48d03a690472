package redact

import (
	"encoding/base64"
	"strconv"
	"strings"
	"testing"
)

// In each syntax, K stands for a key and V for its value. Those in bare have no quotes to hold a space.
var (
	quoted = []string{
		`K="V" user=ann`, `K='V'`, `{"K":"V","user":"ann"}`, `{"K" : "V"}`, `{'K': 'V'}`, `{'K': b'V'}`, `&Config{User:"ann", K:"V"}`,
		`"K"="V" "user"="ann"`, `:K => "V"`, `K := "V"`, `K = "V"`, `K: "V"`, `cfg["K"] = "V"`, `{"K":["V", "V"]}`, `{"K":{"value":"V"}}`, `K:[]string{"V"}`, `K("V")`,
		`--K "V" --user ann`, `["run","--K","V","--user"]`, "[\n  \"--K\",\n  \"V\"\n]", `<K>V</K> ann`, `K=&quot;V&quot;`, `K: (string) (len=9) "V",`,
		`{"name":"K","value":"V"}`, `{"value":"V","name":"K"}`, `{Name: "K", Value: "V"}`, `<input name="K" value="V">`,
		`EnvVar{Name:K,Value:V,ValueFrom:nil,}`, "db:\n  K: |\n    V\n  user: ann", "env:\n- name: K\n  value: 'V'\n- name: ann",
	}
	bare = []string{
		`K=V user=ann`, `export K=V`, `run --K=V --user ann`, `run --K V --user ann`, `run -DK=V`, `K: V`, `got K: V, user: ann`, `K = V`,
		`{User:ann K:V}`, `map[K:V user:ann]`, `map[K:[V]]`, `Server=db;K=V;User=ann`, `/login?user=ann&K=V&next=ann`, `K%3DV`,
		"db:\n  K: V\n  user: ann", "env:\n- name: K\n  value: V\n- name: ann", "    K:      V\n    USER:   ann", `--from-literal=K=V`,
		"args:\n  - --K\n  - V\n  - ann",
	}
	secretKeys = strings.Fields(`password Password PGPASSWORD db_pass adminPassword2 spring.datasource.password passphrase token
		X-Auth-Token client_secret AWS_SECRET_ACCESS_KEY apiKey X-Api-Key SECRET_KEY_BASE client-key-data AccountKey credentials auth`)
)

func TestAKeyHidesItsWholeValueInEverySyntax(t *testing.T) {
	check := func(syntaxes []string, values ...string) {
		for _, syntax := range syntaxes {
			for _, key := range secretKeys {
				for _, value := range values {
					text := strings.NewReplacer("ValueFrom", "ValueFrom", "Value", "Value", "EnvVar", "EnvVar", "K", key, "V", value).Replace(syntax)
					for range 3 { // as it is, in a string, and in a string in a string
						got := newRedactor().Text(text)
						if strings.Contains(got, "Zq") || strings.Count(got, "ann") != strings.Count(text, "ann") {
							t.Fatalf("%s\ngives %s", text, got)
						}
						text = "msg=" + strconv.Quote(text)
					}
				}
			}
		}
	}
	check(append(bare, quoted...), "Zq7xZq", "Zq7&Zq", "Zq7,Zq", "Zq;7Zq", "Zq/7+Zq==", "Zq7)Zq!", "Zq#7@Zq", "é7Zqé")
	check(quoted, "Zq7 and Zq")
}

func TestSecretsWithoutAKey(t *testing.T) {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for _, c := range []struct{ before, secret, after string }{
		{"id ", "AKIA" + "MADEUP0EXAMPLE00", ""},
		{"as ", "ghp_" + strings.Repeat("a1B", 12), "."},
		{"as ", "xoxb-" + "1234567890-1234567890-madeupmadeup", ""},
		{"as ", "glpat-" + "madeup0madeup0madeup", ""},
		{"maps ", "AIza" + strings.Repeat("Sy0-_", 7), ""},
		{"join with ", "abc123.0a1b2c3d4e5f6g7h", " now"},
		{"join with ", "K10" + strings.Repeat("0a", 32) + "::server:madeup", " now"},
		{"ann:", "$2y$10$" + strings.Repeat("a1./", 13), ""},
		{"signed by ", "q7Lm2Xc9/Tz4Rb8Nw1Ke5Hy3+Vd6Gs0Pj7Ua2Fo9", " at noon"},
		{"root:", "s3c:r@t", "@tcp(db:3306)/shop"},
		{"app:", "s3cret", "@db:5432/shop"},
		{"jdbc:oracle:thin:app/", "s3cret", "@db:1521"},
		{"curl -u ann:", "s3cret", " db"},
		{"oc login -u ann -p ", "s3cret", " db"},
		{"mysql -u ann -p", "s3cret", " shop"},
		{"htpasswd -b users ann ", "sunshine", " && ls"},
		{"+ /usr/bin/htpasswd -c -B -C 10 -b /tmp/users 'ann' '", "s3 cret", "'"},
		{`msg="htpasswd -nbB ann `, "s3c&ret", `" user=ann`},
		{"POST /bot", "123456789:" + strings.Repeat("made-up", 5), "/sendMessage"},
		{"as ", "123456789:AA" + strings.Repeat("madeup_", 5), " now"},
		{"Unseal Key 1: ", strings.Repeat("0a", 33), "\nUnseal Key 2:"},
		{"Recovery Key 12: ", "madeup+madeup/madeup0", ""},
		{"API key: ", "madeup0madeup", ""},
		{"secret=", "cGFzcw==", ""},
		{"/reset?hash=", "q7Lm2Xc9Tz4Rb8Nw1Ke5Hy3Vd6Gs0Pj7Ua2Fo9", ""},
		{"secret-hash: ", "q7Lm2Xc9Tz4Rb8Nw1Ke5Hy3Vd6Gs0Pj7Ua2Fo9", ""},
		{"CREATE USER ann IDENTIFIED BY '", "s3 cret", "';"},
		{"ALTER ROLE ann PASSWORD '", "s3 cret", "';"},
		{"the password is ", "s3cret!", " now"},
		{"[{DB_PASSWORD ", "sunshine", " nil}]"},
		{"password: ", "correct horse battery", "\nuser: ann"},
		{"env:\n- value: ", "s3cret", "\n  name: DB_PASSWORD"},
		{"Cookie: ", "a=1b; session=2c", "\nHost: db"},
		{"Authorization: Digest ", `username="ann", response="0a1b"`, "\nHost: db"},
		{"Password:[]byte{", "0x73, 0x33", "}"},
		{`{"kind":"Secret","data":{"ca":"`, "YQ==", `"},"type":"Opaque"}`},
		{"data:\n  ca: ", "YQ==", "\nkind: Secret"},
		{"got ", encode("ann:s3cret"), " back"},
		{"got ", encode("users:\n- user:\n    token: s3cret-s3cret\n"), " back"},
		{"got ", encode(`{"a":"` + encode("password=s3cret") + `"}`), " back"},
		{"got ", base64.RawURLEncoding.EncodeToString([]byte("?password=s3cret>>>")), " back"},
		{"credentials: ", "ann:s3cret", ""},
		{"SSH_KEY=", "s3cretS3CRET", ""},
		{"KeyData:[]uint8{", "0x2d, 0x2d", "}"},
		{"at ", "acme.it", ""},
		{"at ", "db.acme.pl", ""},
		{"at ", "acme.technology", ""},
		{"at ", "mail.acme.co.za", ""},
		{"at ", "git.acme.sh", ""},
		{"at ", "acme.xn--p1ai", ""},
	} {
		got := newRedactor().Text(c.before + c.secret + c.after)
		standIn := strings.TrimSuffix(strings.TrimPrefix(got, c.before), c.after)
		if !strings.HasPrefix(standIn, standInPrefix) || !isName(standIn) {
			t.Errorf("%q gives %q", c.before+c.secret+c.after, got)
		}
	}
}

func TestWhatOnlyMentionsASecretIsKept(t *testing.T) {
	for _, text := range []string{
		`secret "serving-cert" not found; secretName: etcd-peer secret="openshift-etcd/etcd-client" secrets "builder-token-x7k2p" is forbidden`,
		`--token-file=/var/run/token --key=/etc/tls/tls.key --client-cert-auth=true --password-stdin --user 1000:1000 PWD=/root`,
		`failed to fetch token: Post "x": dial; cannot read password: permission denied; password authentication failed for user`,
		`AutomountServiceAccountToken:nil,ImagePullSecrets:[]LocalObjectReference{},secret:{"secretName":"serving-cert"} cert-secrets:0xc000a1b2c0`,
		`EnvVar{Name:DB_PASSWORD,Value:,ValueFrom:&EnvVarSource{}} EnvVar{Name:LOG_LEVEL,Value:debug2,ValueFrom:nil} password=$DB_PASSWORD token=****`,
		`key="openshift-etcd/etcd-master-0" key=node-role.kubernetes.io/master master.17fd5d3c2b1a0987 --- PASS: TestLogin`,
		"env:\n- value: debug2\n- name: DB_PASSWORD",
		`htpasswd -c users ann failed; the htpasswd file has no users; parse private key: asn1: syntax error; unseal key 2: not found`,
		`map[pod-spec-hash:q7Lm2Xc9Tz4Rb8Nw1Ke5Hy3Vd6Gs0Pj7Ua2Fo9 dep-db.secret:3lKSoQ==] kids=["q7Lm2Xc9Tz4Rb8Nw1Ke5Hy3Vd6Gs0Pj7Ua2Fo9"]`,
		"Loaded X.509 cert 'Module signing key: " + strings.Repeat("0a", 20) + "'",
		`["--use-password","--verbose"]`,
		`password= user=ann token_ttl=3600s TokenReview:create password=redacted-password-1`,
		`/usr/local/bin/set.up.sh network-online.target user.name pod.spec.id OpenShiftAPIServerOperatorStatusController_SyncError`,
		"got " + base64.StdEncoding.EncodeToString([]byte("nothing but a harmless sentence, of a length unlike that of a PEM line")),
		`{"kind":"ConfigMap","data":{"level":"debug"}} busybox:1.36@sha256:0a0a /go/pkg/mod/k8s.io/api@v0.31.1/a.go:1`,
	} {
		if got := newRedactor().Text(text); got != text {
			t.Errorf("\n got %s\nwant %s", got, text)
		}
	}
}

func TestLearnedValuesAreHiddenWithoutTheirKeyAndInPart(t *testing.T) {
	r := newRedactor()
	r.Learn(`password="Zq7xZq8y and Zq9wZq" by ann.lee@acme.com from 172.16.200.31 pwd=a1b2 db_pass=ab`)
	for text, want := range map[string]string{
		"refused: Zq7xZq8y and Zq9wZq":  "refused: ~password-1",
		"refused: Zq7x…":                "refused: ~password-1…",
		"Zq9wZq was refused":            "~password-1 was refused",
		"by ann.lee@ac… from 172.16.2…": "by ~email-1… from ~ip-3…",
		"ab":                            "~password-2",
		"ann and abe, 172 times":        "ann and abe, 172 times",
	} {
		r.Text(`password="Zq7xZq8y and Zq9wZq"`) // fixes the numbers
		if got := strings.ReplaceAll(r.Summary(text), standInPrefix, "~"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
