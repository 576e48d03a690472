package objects

import (
	"fmt"
	"strings"
	"testing"
)

func describe(found Found) string {
	var all []string
	for _, item := range found.Items {
		all = append(all, fmt.Sprintf("%s/%s:%d=%s", item.Kind, item.Name, item.Line, item.StatusValue().Str("phase")))
		if got := item.Value().Str("metadata", "name"); got != item.Name {
			all = append(all, "but its text says "+got)
		}
	}
	return strings.Join(all, " ")
}

func TestReadEveryForm(t *testing.T) {
	const prettyPod = "  {\n   \"metadata\": {\"name\": \"%s\"},\n   \"status\": {\"phase\": %s}\n  }"
	pretty := func(second string) string {
		return "{\n \"kind\": \"PodList\",\n \"items\": [\n" + fmt.Sprintf(prettyPod+",\n"+prettyPod+",\n"+prettyPod, "a", `"A"`, "b", second, "c", `"C"`) + "\n ]\n}\n"
	}
	const yamlList = "apiVersion: v1\nitems:\n- metadata:\n    name: a\n  status:\n    phase: A\n- metadata:\n    name: b\n  status:\n    phase: %s\nkind: PodList\n"
	for _, c := range []struct{ name, path, text, want, fault string }{
		{"a typed list", "", fmt.Sprintf(yamlList, "B"), "Pod/a:3=A Pod/b:7=B", ""},
		{"a stream", "", "kind: A\nmetadata:\n  name: a\n---\nkind: B\nmetadata: {name: b}\nstatus: {phase: B}\n", "A/a:1= B/b:5=B", ""},
		{"flow style", "", "{kind: List, items: [\n {kind: Pod, metadata: {name: a}},\n {kind: Pod, metadata: {name: b}, status: {phase: B}}]}", "Pod/a:2= Pod/b:3=B", ""},
		{"aliases", "", "kind: Pod\nmetadata:\n  name: &n a\nstatus:\n  phase: *n\n", "Pod/a:1=a", ""},
		{"JSON", "", pretty(`"B"`), "Pod/a:4=A Pod/b:8=B Pod/c:12=C", ""},
		{"JSON with its kind last", "", `{"items":[{"metadata":{"name":"a"}}],"kind":"JobList"}`, "Job/a:1=", ""},
		{"the kind in the path", "config/clusteroperator/dns.json", `{"metadata":{"name":"dns","uid":"1"}}`, "ClusterOperator/dns:1=", ""},
		{"the kind in the shape", "x.json", `{"metadata":{"name":"a","uid":"1"},"spec":{"containers":[]}}`, "Pod/a:1=", ""},
		{"a namesake of a built-in kind", "", "apiVersion: longhorn.io/v1\nkind: Node\nmetadata:\n  name: a\n", "Node.longhorn.io/a:1=", ""},
		{"the old spelling", "", `{"selfLink":"/api/v1/pods","Items":[{"name":"a","uid":"1","Status":{"Phase":"A","HostIP":""}}]}`, "Pod/a:1=A", ""},
		{"no object", "pods/a.yaml", "apiVersion: v1\nkind: Config\nusers: []\n", "", ""},
		{"the API's refusal", "", "apiVersion: v1\nkind: Status\nmetadata: {}\nstatus: Failure\n", "", ""},
		{"an item with no name", "", strings.Replace(fmt.Sprintf(yamlList, "B"), "name: b", "generateName: b-", 1), "Pod/a:3=A", "line 7 has no name"},
		{"no metadata, twice", "", "kind: Pod\nspec: {a: 1}\n---\nkind: Job\nspec: {a: 1}\n---\nkind: A\nmetadata: {name: a}\n", "A/a:7=", "2 objects have no name"},
		{"a fragment", "", "kind: Pod\nspec: {a: 1}\n", "", ""},
		{"no kind", "", "apiVersion: v1\nmetadata:\n  name: a\n", "", "line 1 has no kind"},
		{"a quote that is missing", "", pretty(`"B`), "Pod/a:4=A Pod/c:12=C", "line 8"},
		{"a bracket that is missing", "", fmt.Sprintf(yamlList, "[B"), "Pod/a:3=A", "line 7"},
		{"a stray line", "", strings.Replace(fmt.Sprintf(yamlList, "B"), "A\n", "A\nerror: timed out\n", 1), "Pod/a:3=A Pod/b:8=B", "malformed"},
		{"JSON that is cut off", "", pretty(`"B"`)[:130], "Pod/a:4=A", "line 8"},
		{"YAML that is cut off", "pods.yaml", fmt.Sprintf(yamlList, "Running")[:117], "Pod/a:3=A", "line 7"},
	} {
		var found Found
		err := found.Read(Text{Data: []byte(c.text), Path: c.path})
		if got := describe(found); got != c.want || (err == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%s gives %q, %v; want %q, %q", c.name, got, err, c.want, c.fault)
		}
		if err != nil && len(found.Lists) > 0 {
			t.Errorf("%s counts as a whole list", c.name)
		}
	}
}

func TestWhereAListIsComplete(t *testing.T) {
	const secret = "kind: Secret\nmetadata: {name: a, namespace: shop}\n"
	for _, c := range []struct{ path, text, want string }{
		{"namespaces/shop/core/secrets.yaml", "apiVersion: v1\nitems: []\nkind: SecretList\n", "[{Secret shop false}]"},
		{"cluster-resources/pvcs/shop.json", "[]", "[{PersistentVolumeClaim shop false}]"},
		{"shop/pods.json", `{"kind":"PodList","items":null}`, "[{Pod shop false}]"},
		{"pods/notes.json", `[{"a":1}]`, "[]"},
		{"a.yaml", "items:\n- {kind: Pod, metadata: {name: a, namespace: x}}\n- {kind: Pod, metadata: {name: a, namespace: y}}\n", "[{Pod x false} {Pod y true}]"},
		{"a.json", `{"kind":"PodList","metadata":{"continue":"more"},"items":[{"metadata":{"name":"a"}}]}`, "[]"},
		{"a.yaml", secret, "[]"},
		{"a.yaml", secret + "---\n" + secret, "[{Secret shop false}]"},
	} {
		var found Found
		if err := found.Read(Text{Data: []byte(c.text), Path: c.path}); err != nil || fmt.Sprint(found.Lists) != c.want {
			t.Errorf("%s %q gives %v, %v; want %s", c.path, c.text, found.Lists, err, c.want)
		}
	}
}

func TestEmbedded(t *testing.T) {
	const first, second, third = "apiVersion: v1\nkind: A\nspec:\n\n  a: 1\n", "apiVersion: v1\nitems:\n- kind: B\n", "{\n  \"kind\": \"C\"\n}\n"
	text := "$ kubectl get a -o yaml\n" + first + second + "\nerror: it failed\n```json\n" + third + "```\n{\n  \"level\": 1\n}\n"
	var got []string
	for span := range Embedded([]byte(text)) {
		got = append(got, text[span.Start:span.End])
	}
	if want := []string{first, second, third}; fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
