package names

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestGlob(t *testing.T) {
	for _, c := range []struct {
		glob, name string
		want       bool
	}{
		{"etcd", "etcd", true}, {"etcd", "etcd-0", false}, {"etcd-*", "etcd-0", true}, {"*-0", "etcd-0", true},
		{"a*a", "a", false}, {"a*b*c", "a-c-b-c", true}, {"networkmanager", "NetworkManager", true}, {"Etcd", "etcd", false},
	} {
		if got := NewGlob(c.glob).Match(c.name); got != c.want {
			t.Errorf("%s on %s: got %v", c.glob, c.name, got)
		}
	}
}

func TestMatchNodes(t *testing.T) {
	nodes := strings.Fields("lab-master-0 lab-master-1.example.test lab-master-10 master-0")
	for value, want := range map[string]string{
		"master-0": "master-0", "master-1": "lab-master-1.example.test", "lab-master-1": "lab-master-1.example.test",
		"0": "lab-master-0 master-0", "master-1*": "lab-master-1.example.test lab-master-10", "aster-0": "",
	} {
		if got := strings.Join(MatchNodes(value, nodes), " "); got != want {
			t.Errorf("%s: got %q, want %q", value, got, want)
		}
	}
}

func TestShorten(t *testing.T) {
	for nodes, want := range map[string]string{
		"lab-x7-master-0 lab-x7-master-1":                   "master-0 master-1",
		"lab-x7-master-0 lab-x7-worker-a-k2 localhost":      "master-0 worker-a-k2 localhost",
		"lab-x7-master-0":                                   "master-0",
		"master-0 master-1":                                 "master-0 master-1",
		"ip-10-0-1-5.ec2.internal ip-10-0-2-9.ec2.internal": "ip-10-0-1-5 ip-10-0-2-9",
		"10.0.0.1 10.0.0.2":                                 "10.0.0.1 10.0.0.2",
		"web.east.test web.west.test":                       "web.east.test web.west.test",
	} {
		list := strings.Fields(nodes)
		short := Shorten(list)
		for i, node := range list {
			if name, ok := short[node]; ok {
				list[i] = name
			}
		}
		if got := strings.Join(list, " "); got != want {
			t.Errorf("%s: got %q, want %q", nodes, got, want)
		}
	}
}

func TestUnify(t *testing.T) {
	got := Unify(strings.Fields("a b.lab.test c c.east.test c.west.test d d.lab.test 10.0.0.1 10"), []string{"a.lab.test", "b"})
	if want := map[string]string{"a": "a.lab.test", "b.lab.test": "b", "d": "d.lab.test"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNearest(t *testing.T) {
	if got := Nearest("pdos", strings.Fields("apigroupdiscoveries pods")); got[0] != "pods" {
		t.Errorf("after a swap, got %v", got)
	}
	got := Nearest("kubelt", strings.Fields("crio kubelet etcd kube-proxy kubelet systemd"))
	if !slices.Equal(got[:2], []string{"kubelet", "kube-proxy"}) {
		t.Errorf("got %v", got)
	}
}
