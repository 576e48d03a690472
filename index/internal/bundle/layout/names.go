package layout

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	compressionExtensions = []string{".gz", ".zst", ".zstd", ".xz", ".bz2"}
	archiveExtensions     = []string{".tar", ".tgz", ".txz", ".tbz2", ".zip", ".7z", ".rar"}
	logExtensions         = []string{".log", ".logs", ".txt", ".out", ".err", ".stdout", ".stderr", ".jsonl", ".ndjson"}
	tableExtensions       = []string{".csv", ".tsv"}
	documentExtensions    = []string{".yaml", ".yml", ".json"}
	logNames              = []string{"log", "logs", "journal", "messages", "syslog", "dmesg", "stdout", "stderr"}
	staticPods            = []string{"etcd-", "kube-apiserver-", "kube-controller-manager-", "kube-scheduler-", "openshift-kube-scheduler-"}
)

// cutExtension drops one of some extensions, in any case, unless it is the whole name.
func cutExtension(name string, extensions []string) (string, bool) {
	extension := path.Ext(name)
	if extension == name || !slices.Contains(extensions, strings.ToLower(extension)) {
		return name, false
	}
	return name[:len(name)-len(extension)], true
}

func withoutCompression(name string) string {
	name, _ = cutExtension(name, compressionExtensions)
	return name
}

func withoutArchive(name string) string {
	name, _ = cutExtension(withoutCompression(name), archiveExtensions)
	return name
}

// IsArchive reports whether a file is named as an archive.
func IsArchive(name string) bool {
	_, found := cutExtension(withoutCompression(name), archiveExtensions)
	return found
}

// Stem is a file's name without the extensions of logs, rotation and compression, and whether it is a log's name.
func Stem(name string) (stem string, isLog bool) {
	name = withoutCompression(name)
	if stem, isDocument := cutExtension(name, documentExtensions); isDocument {
		return stem, false
	}
	unrotated := strings.TrimRight(strings.TrimSuffix(name, ".old"), "0123456789.-_")
	if stem, isLog := cutExtension(unrotated, logExtensions); isLog {
		return stem, true
	}
	if slices.Contains(logNames, strings.ToLower(unrotated)) {
		return unrotated, true
	}
	name, _ = cutExtension(name, tableExtensions)
	return name, false
}

// IsDocument reports whether a file is named as YAML or JSON.
func IsDocument(name string) bool {
	_, found := cutExtension(withoutCompression(name), documentExtensions)
	return found
}

const (
	nodeRole = `(?:master|worker|node|infra|compute|cp|control-?plane)`
	awsNode  = `ip(?:-\d{1,3}){4}`
	domain   = `(?:\.[a-z0-9.-]+)?`
)

// A file's name must be nothing but a node's, because "etcd-master-0.log" is a pod's log.
var nodeFile = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:` + nodeRole + `[-_]?\d{1,3}|` + awsNode + `)` + domain + `$`)
})

var nodeFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:` +
		`(?:[a-z0-9-]+-)?` + nodeRole + `(?:[-_]?\d{1,3}|-[a-z])(?:-[a-z0-9]{5})?|` + // master-0, ocp-worker-b-x7k2p
		`[a-z0-9-]+-(?:control-plane|worker)|` + // kind
		awsNode + `|aks-[a-z0-9-]+-vmss[a-z0-9]{6}|gke-[a-z0-9-]+-[0-9a-f]{8}-[a-z0-9]{4}|` +
		`master|worker|control-?plane|bootstrap|minikube)` + domain + `$`)
})

// NodeOfFile is the node that a file's name starts with, or "". A name is a node's if known says so or it looks like one.
func NodeOfFile(name string, known func(string) bool) string {
	stem, _ := Stem(name)
	if node := nodeNamed(stem, known, nodeFile()); node != "" {
		return node
	}
	const longestName = 253
	for end := min(len(stem)-1, longestName); end > 0; end-- { // as in master-0_kubelet.log
		if strings.IndexByte("-_.", stem[end]) >= 0 && known(stem[:end]) {
			return stem[:end]
		}
	}
	return ""
}

// NodeOfFolder is the node that a folder or an archive, given by its path, is named after, or "". Any in a folder "nodes" is a node's.
func NodeOfFolder(folder string, known func(string) bool) string {
	name := withoutArchive(path.Base(folder))
	if path.Base(path.Dir(folder)) == "nodes" {
		return name
	}
	// A static pod's name ends in its node's.
	if !known(name) && slices.ContainsFunc(staticPods, func(pod string) bool { return strings.HasPrefix(name, pod) }) {
		return ""
	}
	return nodeNamed(name, known, nodeFolder())
}

func nodeNamed(name string, known func(string) bool, usual *regexp.Regexp) string {
	if known(name) || usual.MatchString(name) {
		return name
	}
	return ""
}
