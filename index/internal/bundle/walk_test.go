package bundle

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"braid/model"
)

func TestPaths(t *testing.T) {
	t.Chdir(folder(t, file{"a/x.log", line}, file{"a/sub/odd", "prose\n"}, file{"b/x.log", line}, file{"c.tar", tarred(t, file{"x.log", line})},
		file{"to-a -> a", ""}, file{"to-x -> b/x.log", ""}))
	for _, c := range []struct{ paths, want string }{
		{"a", "x.log"},
		{"a/x.log", "x.log"},
		{"to-x", "to-x"},
		{"./a/ b c.tar", "a/x.log b/x.log c.tar/x.log"},
		{"a/x.log b/x.log", "a/x.log b/x.log"},
		{"a a ./a to-a", "x.log"},
		{"b/x.log to-x", "x.log"},
		{"a/sub a/x.log a", "x.log"},
		{"a a/sub/odd", "sub/odd x.log"},
	} {
		t.Run(c.paths, func(t *testing.T) {
			walkPaths(t, strings.Fields(c.paths)...).wantSources(t, strings.Fields(c.want)...)
		})
	}
}

func TestMissingPath(t *testing.T) {
	dir := folder(t, file{"a.log", line})
	missing := filepath.Join(dir, "absent")
	err := newBundle(t, Options{}).Walk(t.Context(), []string{dir, missing}, func(*Source) { t.Error("emitted") })
	if want := "cannot open " + missing + ": no such file or directory"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	outside := folder(t, file{"secret.log", line})
	dir := folder(t, file{"a/real.log", line}, file{"a/same.log -> real.log", ""}, file{"a/loop -> ..", ""}, file{"self -> self", ""},
		file{"file.log -> " + outside + "/secret.log", ""}, file{"folder -> " + outside, ""})
	must(t, os.Symlink(dir+"/a/real.log", dir+"/a/absolute.log"))
	w := walkPaths(t, dir)
	w.wantSources(t, "a/real.log")
	for path, reason := range map[string]string{
		"a/same.log": "a link to a/real.log", "a/absolute.log": "a link to a/real.log", "a/loop": "a link", "self": "a link",
		"file.log": "outside the bundle", "folder": "outside the bundle",
	} {
		w.wantFile(t, path, model.SourceSkipped, reason)
	}
}

func TestWhatIsALog(t *testing.T) {
	const read, deployment = "", "apiVersion: apps/v1\nkind: Deployment\nspec:\n  replicas: 1\n"
	hole := strings.Repeat("\x00", 20_000)
	for _, c := range []struct{ name, text, inFolder, named string }{
		{"a.log", "no stamp\n", read, read},
		{"a.log.3", "no stamp\n", read, read},
		{"odd", line, read, read},
		{"odd", "no stamp\n", notALog, read},
		{"report.md", "# Crash\nIt fell over:\n```yaml\n" + deployment + "```\n" + line, notALog, read},
		{"report.md", deployment + "\nThen it fell over:\n" + line, isDocument, read},
		{"a.txt", deployment, isDocument, isDocument},
		{"a.yaml", "\ufeff# saved\r\n---\r\n" + deployment, isDocument, isDocument},
		{"a.json", `{"kind":"ConfigMapList","apiVersion":"v1","items":[{"time":"x"}]}`, isDocument, isDocument},
		{"a.json", "{\n  \"replicas\": 1\n}\n", isDocument, isDocument},
		{"a.log", "{\n  \"replicas\": 1\n}\n", read, read},
		{"odd", "{\n  \"replicas\": 1\n}\n" + line, read, read},
		{"events.json", `{"time":null,"message":"x","braid":1}` + "\n", read, read},
		{"a.json", `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"1"}` + "\n", read, read},
		{"a.log", "2024-05-14 10:00:01 INFO applying: this\n" + deployment, read, read},
		{"a.log", line + hole + line, read, read},
		{"a.log", hole + line, read, read},
		{"a.log", hole, "NUL", "NUL"},
		{"a.log", hole + "\x01\x02\x03\xff\x00\x04", "binary", "binary"},
		{"a.log", "caf\xe9 na\xefve \xfcber\n", read, read},
		{"a.log", "\x7fELF\x02\x01\x01", "binary", "binary"},
		{"a.log", gzipped(t, numbered(100))[20:], "binary", "binary"},
		{"system.journal", "LPKSHHRH\x00", "journalctl", "journalctl"},
		{"a.log", "", "empty", "empty"},
	} {
		path := single(t, c.name, c.text)
		for given, reason := range map[string]string{filepath.Dir(path): c.inFolder, path: c.named} {
			t.Run(fmt.Sprintf("%s %.20q named=%t", c.name, c.text, given == path), func(t *testing.T) {
				if w := walkPaths(t, given); reason == read {
					w.wantText(t, c.name, c.text)
				} else {
					w.wantSources(t)
					w.wantFile(t, c.name, model.SourceSkipped, reason)
				}
			})
		}
	}
}

func TestMalformedObjectsAreDamaged(t *testing.T) {
	w := walkPaths(t, folder(t, file{"pods.json", `{"kind":"PodList","apiVersion":"v1","items":[{"metadata":{"name":"a"}},{"metad`}))
	w.wantFile(t, "pods.json", model.SourceDamaged, "cut off or malformed")
	if len(w.Pods) != 1 {
		t.Errorf("pods: %+v", w.Pods)
	}
}

func TestOddFileNames(t *testing.T) {
	for _, name := range []string{"-", "a b.log", "é節.log", "new\nline.log", "\x1b]0;x\a.log", "*[?.log", ".log", "...", "%s.log", "1", strings.Repeat("x", 255)} {
		walkPaths(t, folder(t, file{name + "/" + name, line})).wantText(t, name+"/"+name, line)
		walkPaths(t, single(t, name, line)).wantText(t, name, line)
	}
}

func TestIncludeAndExclude(t *testing.T) {
	dir := folder(t, file{"a/kubelet.log", line}, file{"a/odd.dat", "prose\n"}, file{"b/odd.dat", "prose\n"}, file{"b/x.tar", tarred(t, file{"in.log", line})},
		file{"nodes/n1/sysinfo.log", line}, file{"z.yaml", "apiVersion: v1\nkind: Secret\n"})
	for _, c := range []struct{ include, exclude, want string }{
		{"", "", "a/kubelet.log b/x.tar/in.log"},
		{"*.dat sysinfo.* *.yaml", "", "a/kubelet.log a/odd.dat b/odd.dat b/x.tar/in.log nodes/n1/sysinfo.log"},
		{"*.dat", "b", "a/kubelet.log a/odd.dat"},
		{"", "./a/", "b/x.tar/in.log"},
		{"", "b/**/in.log", "a/kubelet.log"},
		{"", "[!i]*.log", "b/x.tar/in.log"},
		{"", "b/in.log kube", "a/kubelet.log b/x.tar/in.log"},
	} {
		t.Run(c.include+"/"+c.exclude, func(t *testing.T) {
			b := newBundle(t, Options{Include: strings.Fields(c.include), Exclude: strings.Fields(c.exclude)})
			walkBundle(t, b, dir).wantSources(t, strings.Fields(c.want)...)
		})
	}
	walkBundle(t, newBundle(t, Options{Exclude: []string{"*.tar"}}), dir).wantFile(t, "b/x.tar", model.SourceSkipped, "--exclude")
	if _, err := New(Options{Include: []string{"a/[b"}}); fmt.Sprint(err) != `--include "a/[b" is not a valid glob` {
		t.Errorf("a bad glob gave %v", err)
	}
}

func TestOrderDoesNotDependOnReaders(t *testing.T) {
	var files []file
	for i := range 60 {
		files = append(files, file{fmt.Sprintf("%02d.tgz", i), gzipped(t, tarred(t, file{"a.log", numbered(1 + i%7*400)}, file{"b.log", line}))})
	}
	dir := folder(t, files...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := walkPaths(t, dir)
	runtime.GOMAXPROCS(maxReaders)
	if got := walkPaths(t, dir); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got.paths(), want.paths())
	}
}

func TestFactsAndProgressDuringTheWalk(t *testing.T) {
	var files []file
	for i := range 20 {
		files = append(files, file{fmt.Sprint(i, ".log"), numbered(300)})
	}
	b := newBundle(t, Options{})
	var shares []float64
	must(t, b.Walk(t.Context(), []string{single(t, "x.tar", tarred(t, files...))}, func(s *Source) {
		if facts := b.Facts(); len(facts.Identities) <= s.ID || facts.Files[s.File].Path != s.Path {
			t.Errorf("no facts of %s yet", s.Path)
		}
		shares = append(shares, b.Progress())
	}))
	// The share is unknown until the listing has ended.
	if middle := shares[10]; middle != -1 && (middle < 0.4 || middle > 0.6) || b.Progress() != 1 {
		t.Errorf("progress was %v, and is %v", shares, b.Progress())
	}
}

func BenchmarkWalk(b *testing.B) {
	var files []file
	for i := range 2000 {
		files = append(files, file{fmt.Sprintf("namespaces/n/pods/p%d/c/c/logs/current.log", i), numbered(200)})
	}
	for name, path := range map[string]string{"folder": folder(b, files...), "tar.gz": single(b, "x", gzipped(b, tarred(b, files...)))} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				bundle := newBundle(b, Options{})
				walkBundle(b, bundle, path)
				must(b, bundle.Close())
			}
		})
	}
}

func TestAPathThatAddsNothingIsNamed(t *testing.T) {
	t.Chdir(folder(t, file{"a.log", line}, file{"core", "\x7fELF\x02\x01\x01\x00\x00\x00"}, file{"empty.log", ""}, file{"docs/readme", "words\n"},
		file{"pod.yaml", "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  uid: b\n"}))
	got := walkPaths(t, "a.log", "core", "empty.log", "docs", "pod.yaml").Warnings
	if len(got) != 2 || !strings.HasPrefix(got[0], "core adds nothing: a binary file") || got[1] != "docs adds nothing: it holds no logs" {
		t.Errorf("got %q", got)
	}
}
