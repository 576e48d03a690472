package demo

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func write(t testing.TB, opts Options) (string, Summary) {
	t.Helper()
	dir := t.TempDir()
	summary, err := Write(t.Context(), dir, opts)
	if err != nil {
		t.Fatal(err)
	}
	return dir, summary
}

// contents maps each file's path to its bytes.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestSeedDecidesEveryByte(t *testing.T) {
	digest := func(seed uint64) string {
		dir, _ := write(t, Options{Size: 2e6, Seed: seed})
		files, hash := contents(t, dir), sha256.New()
		for _, path := range slices.Sorted(maps.Keys(files)) {
			io.WriteString(hash, path+"\x00"+files[path])
		}
		return string(hash.Sum(nil))
	}
	first, again, other := digest(7), digest(7), digest(8)
	if first != again || first == other {
		t.Errorf("same seed, same bytes: %t; other seed, same bytes: %t", first == again, first == other)
	}
}

func TestSizeIsMetAndReported(t *testing.T) {
	for _, size := range []int64{3e6, 20e6} {
		dir, summary := write(t, Options{Size: size})
		files, total := contents(t, dir), int64(0)
		for _, data := range files {
			total += int64(len(data))
		}
		if summary.Bytes != total || summary.Files != len(files) {
			t.Errorf("summary says %d bytes in %d files, the folder has %d in %d", summary.Bytes, summary.Files, total, len(files))
		}
		if total < size*95/100 || total > size*105/100 {
			t.Errorf("asked for %d bytes, got %d", size, total)
		}
	}
}

func TestObjectsAreValidYAML(t *testing.T) {
	dir, _ := write(t, Options{Size: 2e6})
	kinds := map[string]bool{}
	for path, data := range contents(t, dir) {
		var object struct{ Kind string }
		if strings.HasSuffix(path, ".yaml") {
			if err := yaml.Unmarshal([]byte(data), &object); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			kinds[object.Kind] = true
		}
	}
	delete(kinds, "JobList") // whether a job runs at the end is chance
	if got, want := slices.Sorted(maps.Keys(kinds)), strings.Fields("ClusterOperatorList ClusterVersionList DaemonSetList DeploymentList EventList InfrastructureList "+
		"MachineConfigPoolList Node Pod ReplicaSetList ServiceList StatefulSetList"); !slices.Equal(got, want) {
		t.Errorf("kinds are %q, want %q", got, want)
	}
}

func TestHealthyKeepsOnlyTheNoise(t *testing.T) {
	trouble := []string{"slow fdatasync", "Failed to update lease", "leaderelection lost", "CrashLoopBackOff", "panic: ", "FailedMount", "KubePodCrashLooping", "MinimumReplicasUnavailable"}
	noise := []string{"RemoveStaleState", "code = NotFound", "exitCode=137", "system:anonymous"}
	for _, healthy := range []bool{false, true} {
		dir, _ := write(t, Options{Healthy: healthy})
		all := strings.Join(slices.Collect(maps.Values(contents(t, dir))), "")
		for _, text := range slices.Concat(trouble, noise) {
			if want := !healthy || slices.Contains(noise, text); strings.Contains(all, text) != want {
				t.Errorf("healthy %t: %q present is %t", healthy, text, !want)
			}
		}
	}
}

func TestFolderThatIsNotEmptyIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "timestamp"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := Write(t.Context(), dir, Options{})
	if err == nil || !strings.Contains(err.Error(), dir+" is not empty") {
		t.Errorf("error is %v", err)
	}
	if got := contents(t, dir); !maps.Equal(got, map[string]string{"timestamp": "mine"}) {
		t.Errorf("folder now holds %q", slices.Collect(maps.Keys(got)))
	}
}

// cancelledLater is a context that ends after it has been asked some number of times.
type cancelledLater struct {
	context.Context
	checks int
}

func (c *cancelledLater) Err() error {
	if c.checks--; c.checks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelLeavesNothing(t *testing.T) {
	for _, checks := range []int{0, 3, 20, 5000} {
		dir := t.TempDir()
		_, err := Write(&cancelledLater{t.Context(), checks}, dir, Options{Size: 50e6})
		if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("after %d checks: error %v, left %v", checks, err, left)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for b.Loop() {
		_, summary := write(b, Options{Size: 20e6})
		b.SetBytes(summary.Bytes)
	}
}
