package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// The rows on bundles of awkward shapes, which are written for the purpose.

func (b *bench) shapeRows() ([]row, error) {
	if !canSeeMemory {
		return nil, nil
	}
	progress("writing bundles of many nodes, messages and objects")
	nodes, messages := filepath.Join(b.scratch, "nodes"), filepath.Join(b.scratch, "messages")
	fewPods, manyPods := filepath.Join(b.scratch, "few-pods"), filepath.Join(b.scratch, "many-pods")
	err := errors.Join(writeNodes(nodes, 500), writeMessages(messages, 1_000_000), writePods(fewPods, 10_000), writePods(manyPods, 100_000))
	rows := []row{
		{what: "Peak anonymous memory of `braid compare` on 500 nodes", of: b.commandMemory("", b.braid, "compare", "--limit", "20", nodes), must: 300},
		{
			what: "The same of `braid patterns --limit 20` on a million distinct messages",
			of:   b.commandMemory("", b.braid, "patterns", "--limit", "20", messages), must: 400,
		},
		{
			what: "The same of `braid status` on 100,000 pods", of: b.commandMemory("", b.braid, "status", manyPods),
			yardstick: b.commandMemory("10,000 pods", b.braid, "status", fewPods), must: 12, aim: 10,
		},
	}
	if b.hasRelease() {
		rows = append(rows, b.besideRelease("`braid stats` on 10,000 pods with their objects", 0, fewPods, "stats"))
	}
	return rows, err
}

func writeFile(path string, write func(io.Writer)) error {
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err != nil {
		return err
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(f)
	write(buffered)
	return errors.Join(buffered.Flush(), f.Close())
}

// phrase spells a number in plain words, which no template masks.
func phrase(n int) (words string) {
	vocabulary := [...]string{"cache", "queue", "index", "route", "lease", "token", "shard", "batch", "mount", "probe"}
	for range 6 {
		words, n = words+" "+vocabulary[n%len(vocabulary)], n/len(vocabulary)
	}
	return words
}

// writeNodes gives each node messages of its own, and some that all share.
func writeNodes(dir string, nodes int) (err error) {
	const lines = 400
	for node := range nodes {
		err = errors.Join(err, writeFile(filepath.Join(dir, fmt.Sprintf("worker-%d.log", node)), func(w io.Writer) {
			for line := range lines {
				fmt.Fprintf(w, "2026-03-17T09:%02d:%02d.000000+00:00 worker-%d kubelet[7]: E0317 09:%02[1]d:%02[2]d.000000 7 sync.go:1] failed to sync%[4]s\n",
					line/60, line%60, node, phrase(line+line%2*node*lines))
			}
		}))
	}
	return err
}

func writeMessages(dir string, messages int) error {
	return writeFile(filepath.Join(dir, "app.log"), func(w io.Writer) {
		for n := range messages {
			fmt.Fprintf(w, "2026-03-17T09:00:00.%06dZ INFO finished with%s\n", n, phrase(n))
		}
	})
}

const podItem = `- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-17T08:00:00Z"
    labels:
      app: shop-%[1]d
    name: shop-%[2]d
    namespace: team-%[1]d
    uid: %08[2]x-0000-4000-8000-000000000000
  spec:
    containers:
    - image: registry.example/shop:1
      name: shop
      ports:
      - containerPort: 8080
    nodeName: worker-%[3]d
  status:
    conditions:
    - lastTransitionTime: "2026-03-17T08:00:05Z"
      status: "True"
      type: Ready
    containerStatuses:
    - containerID: cri-o://%064[2]x
      name: shop
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-03-17T08:00:03Z"
    phase: Running
`

// writePods writes a must-gather with a hundred pods in each namespace, one of which has a log.
func writePods(dir string, pods int) (err error) {
	const perNamespace = 100
	for ns := range pods / perNamespace {
		folder := filepath.Join(dir, "namespaces", fmt.Sprint("team-", ns))
		objectsErr := writeFile(filepath.Join(folder, "core", "pods.yaml"), func(w io.Writer) {
			io.WriteString(w, "apiVersion: v1\nitems:\n")
			for pod := ns * perNamespace; pod < (ns+1)*perNamespace; pod++ {
				fmt.Fprintf(w, podItem, ns, pod, pod%500)
			}
			io.WriteString(w, "kind: PodList\n")
		})
		logErr := writeFile(filepath.Join(folder, "pods", fmt.Sprint("shop-", ns*perNamespace), "shop/shop/logs/current.log"), func(w io.Writer) {
			for n := range 1000 {
				fmt.Fprintf(w, "2026-03-17T09:00:00.%09dZ INFO served request %d\n", n, n)
			}
		})
		err = errors.Join(err, objectsErr, logErr)
	}
	return err
}
