package objects

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const podYAML = `apiVersion: v1
kind: Pod
metadata:
  annotations:
    applied: |
      name: decoy
    kubernetes.io/config.hash: "0123"
  creationTimestamp: "2024-05-14T10:00:00Z"
  name: etcd-n1
  namespace: control
  ownerReferences:
  - name: n1
    uid: owner-uid
  uid: mirror-uid
spec:
  containers:
  - env:
    - nodeName: decoy
  nodeName: n1
status:
  containerStatuses:
  - containerID: cri-o://aa
    lastState:
      terminated:
        containerID: cri-o://bb
    name: etcd
    restartCount: 2
  - lastState: {}
    name: waiting
  initContainerStatuses:
  - containerID: containerd://cc
    name: setup
    restartCount: 1
`

func readPods(text []byte) ([]Pod, error) {
	var found Found
	err := found.Read(Text{Data: text, Path: "pods.yaml"})
	return found.Pods, err
}

func TestReadPods(t *testing.T) {
	want := []Pod{{
		Namespace: "control", Name: "etcd-n1", Node: "n1", UID: "mirror-uid", ConfigHash: "0123", Created: at("10:00:00"), Restarts: 3,
		Containers: []Container{{"etcd", "aa"}, {"etcd", "bb"}, {"setup", "cc"}},
	}}
	var tree map[string]any
	if err := yaml.Unmarshal([]byte(podYAML), &tree); err != nil {
		t.Fatal(err)
	}
	list := map[string]any{"apiVersion": "v1", "kind": "List", "items": []any{tree, map[string]string{"kind": "Service"}}}
	compact, _ := json.Marshal(list)
	indented, _ := json.MarshalIndent(tree, "", "\t")
	wide, _ := yaml.Marshal(list)
	for _, text := range []string{podYAML, strings.ReplaceAll(podYAML, "\n", "\r\n"), string(compact), string(indented), string(wide)} {
		if got, err := readPods([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngives %+v, %v", text, got, err)
		}
		if kind := KindOf([]byte(text[:len(text)/2])); kind != PodKind {
			t.Errorf("half of %s\nis of kind %d", text, kind)
		}
	}
}

func TestKindOf(t *testing.T) {
	for head, want := range map[string]Kind{
		"apiVersion: v1\nitems:\n- apiVersion: v1\n  involvedObject:\n    kind: Pod\n  kind: Event\n  mess": EventKind,
		"action: Binding\napiVersion: events.k8s.io/v1\nkind: Event\n":                                      EventKind,
		`{"kind":"NodeList","apiVersion":"v1","ite`:                                                         NodeKind,
		"apiVersion: longhorn.io/v1beta2\nkind: Node\n":                                                     OtherKind,
		"apiVersion: v1\ndata:\n  a: cut off before its kind":                                               OtherKind,
		`{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata"}`:                                NoObject,
		`{"kind":"Pod","name":"a"}`:                                                                         NoObject,
		"What I ran: this\napiVersion: v1\nkind: Pod\n":                                                     NoObject,
		"": NoObject,
	} {
		if got := KindOf([]byte(head)); got != want {
			t.Errorf("%q is of kind %d, want %d", head, got, want)
		}
	}
}

func TestDeeperThan(t *testing.T) {
	for text, want := range map[string]bool{
		podYAML:                           false,
		"a: b " + strings.Repeat("[", 50): false,
		`{"a":"` + strings.Repeat("[", 50) + `"}`: false,
		"a: " + strings.Repeat("[", 50):           true,
		strings.Repeat("- ", 50) + "a":            true,
		strings.Repeat(`{"a":`, 50):               true,
	} {
		if got := DeeperThan([]byte(text), 10); got != want {
			t.Errorf("%q: %t", text, got)
		}
	}
}

func TestAliasesDoNotMultiplyTheWork(t *testing.T) {
	many := strings.Repeat("*c, ", 20_000)
	pods, err := readPods([]byte("{c: &c {containerID: a}, p: &p {metadata: {name: a}, status: {containerStatuses: [" + many + "]}}, items: [" +
		strings.ReplaceAll(many, "c", "p") + "]}"))
	if len(pods) > 1 || err != nil {
		t.Errorf("%d pods, %v", len(pods), err)
	}
}
