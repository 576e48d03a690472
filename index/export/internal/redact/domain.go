package redact

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// codeStarts begin a package, a setting or a field path.
	codeStarts = set("java javax sun org com io net spec status metadata")
	// fileEndings may follow a domain in a file's name.
	fileEndings = set("log txt gz zst xz tar tgz zip json jsonl yaml yml crt key pem conf")
	unitEndings = set("service socket slice scope mount target timer path device")

	// publicNames are where API groups, label keys and Go packages live. They say nothing about a cluster.
	publicNames = set(`k8s.io x-k8s.io kubernetes.io openshift.io coreos.com ovn.org metal3.io cncf.io operatorframework.io
		cert-manager.io istio.io kubevirt.io cilium.io projectcalico.org argoproj.io fluxcd.io crossplane.io velero.io rook.io
		open-cluster-management.io knative.dev tekton.dev prometheus.io cri-o.io containerd.io cattle.io gke.io longhorn.io
		envoyproxy.io tigera.io nmstate.io metallb.io strimzi.io kyverno.io traefik.io opentelemetry.io etcd.io golang.org uber.org gopkg.in`)
	// driverNames are public only as they stand: other names under them are customers' hosts.
	driverNames = set("ebs.csi.aws.com efs.csi.aws.com disk.csi.azure.com file.csi.azure.com csi.vsphere.vmware.com")
)

const (
	longestDomain  = 512 // the limit of DNS, with room for what a file name adds
	longestMailbox = 64
)

// nodeNames is what the bundle's nodes show of its domains and addresses.
type nodeNames struct {
	hosts     map[string]bool // the first label of each node that has a domain
	domains   []string        // each with its leading dot, longest first
	addresses map[netip.Addr]bool
}

func newNodeNames(nodes []string) nodeNames {
	names := nodeNames{hosts: map[string]bool{}, addresses: map[netip.Addr]bool{}}
	for _, node := range nodes {
		s := scanner{text: node}
		for i := range len(node) {
			if addr, end := s.quad(i, '-'); end > 0 && !s.is(i-1, digit) {
				names.addresses[addr] = true
			}
		}
		host, domain, _ := strings.Cut(strings.ToLower(node), ".")
		if last := domain[strings.LastIndexByte(domain, '.')+1:]; isLetters(last) && !sureEndings[domain] {
			names.hosts[host] = true
			names.domains = append(names.domains, "."+domain)
			if dot := strings.LastIndexByte(strings.TrimSuffix(domain, "."+last), '.'); dot > 0 {
				names.domains = append(names.domains, domain[dot:]) // the organisation's other hosts
			}
		}
	}
	slices.SortFunc(names.domains, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	names.domains = slices.Compact(names.domains)
	return names
}

// domains looks at each part of a word that could be a host name.
func (s *scanner) domains(start, end int) {
	for i := start; i < end; {
		if !s.is(i, alphanumeric) {
			i++
			continue
		}
		next := s.skip(i, alphanumeric|dot|dash, longestDomain)
		name := strings.TrimRight(s.text[i:next], ".-")
		if strings.IndexByte(name, '.') > 0 {
			s.domain(i, name)
		}
		i = next
	}
}

// nodeDomain keeps the first label of a node's name, which journals and pod names also use alone,
// so that etcd-master-0.example.com can still be told from etcd-master-1.example.com.
// It must reach at least as far as the domain that the name has by its ending.
func (s *scanner) nodeDomain(start int, name string, least int) bool {
	for _, domain := range s.nodes.domains {
		name = strings.ToLower(name)
		at := strings.Index(name, domain)
		if name == domain[1:] {
			s.add(start, start+len(name), kindDomain, name)
			return true
		}
		end := start + at + len(domain)
		if at < 0 || end < start+least || s.is(end, alphanumeric) {
			continue
		}
		for host, more := name[:at], true; more; _, host, more = strings.Cut(host, "-") {
			if s.nodes.hosts[host] {
				s.add(start+at+1, end, kindDomain, domain[1:])
				return true
			}
		}
		if strings.Count(domain, ".") > 1 {
			s.add(start, end, kindDomain, name[:at+len(domain)])
			return true
		}
	}
	return false
}

func (s *scanner) domain(start int, name string) {
	length := s.domainLength(start, name)
	if s.nodeDomain(start, name, length) || length == 0 {
		return
	}
	name = strings.ToLower(name[:length])
	if !s.isPublic(start, name) {
		s.add(start, start+length, kindDomain, name)
	}
}

// domainLength returns how much of a dotted name is a domain.
func (s *scanner) domainLength(start int, name string) int {
	first, _, _ := strings.Cut(name, ".")
	isCode := codeStarts[first]
	if !strings.ContainsFunc(name, unicode.IsLower) { // but v1.Cloud is a type
		name = strings.ToLower(name)
	}
	isLast := true
	for rest := name; ; {
		lastDot := strings.LastIndexByte(rest, '.')
		if lastDot < 0 {
			return 0
		}
		label := rest[lastDot+1:]
		ending, _, _ := strings.Cut(label, "-")
		switch {
		case rest == name && isLetters(label) && s.namesHost(start, start+len(name)):
			return len(rest)
		case sureEndings[ending] && (isLast || !isCode):
			return lastDot + 1 + len(ending)
		case isLast && !isCode && s.endsDomain(start, rest):
			return len(rest)
		}
		isLast = isLast && fileEndings[label]
		rest = rest[:lastDot]
	}
}

// namesHost reports whether the words round a name say that it is a host, whatever its ending.
func (s *scanner) namesHost(start, end int) bool {
	if s.follows(start, "://") {
		return !s.follows(start, "unix://", "file://")
	}
	name := s.text[start:end]
	if isClusterName(name) {
		return true
	}
	if s.follows(start, "dial tcp ", "tcp: lookup ") || s.follows(s.labelEnd(start), "hostname", "servername", " host", `"host`) {
		return true
	}
	if s.at(end) != ':' || end-start < 3 || s.text[end-3] == '.' || s.text[end-2] == '.' { // file.go:443 is a caller
		return false
	}
	port := s.text[end+1 : s.skip(end+1, digit, 6)]
	return port == "6443" || port == "8443" || port == "443" && strings.Count(name, ".") > 1
}

// isClusterName knows OpenShift's names for its API and its routes: api.CLUSTER.DOMAIN, *.apps.CLUSTER.DOMAIN.
func isClusterName(name string) bool {
	first, cluster, _ := strings.Cut(name, ".")
	if first != "api" && first != "api-int" && first != "apps" {
		_, cluster, _ = strings.Cut(name, ".apps.")
	}
	lastDot := strings.LastIndexByte(cluster, '.')
	ending := cluster[lastDot+1:]
	isType := strings.ContainsFunc(ending, unicode.IsUpper) && strings.ContainsFunc(ending, unicode.IsLower)
	return lastDot > 0 && len(ending) > 2 && !isType && !fileEndings[ending]
}

func (s *scanner) isPublic(start int, name string) bool {
	lastDot := strings.LastIndexByte(name, '.')
	if publicNames[name[strings.LastIndexByte(name[:lastDot], '.')+1:]] || driverNames[name] {
		return true
	}
	end := start + len(name)
	if s.follows(start, "://") {
		return false
	}
	if name == "github.com" && s.at(end) == '/' {
		return true
	}
	return s.follows(start, "/apis/") || s.follows(s.labelEnd(start), "api group", "apigroup") || s.isAPIVersion(end)
}

// isAPIVersion reports whether /v1 or /v2beta1 stands at i, and is not the start of a longer path.
func (s *scanner) isAPIVersion(i int) bool {
	if !strings.HasPrefix(s.text[i:], "/v") || !s.is(i+2, digit) {
		return false
	}
	end := s.skip(i+2, alphanumeric, len("10alpha10"))
	return s.at(end) != '/' && !s.is(end, alphanumeric|dash)
}

// email finds an address whose @ is at the end of a word.
func (s *scanner) email(start, at int) (next int) {
	host := at + 1
	if strings.HasPrefix(s.text[at:], "%40") {
		host = at + len("%40")
	} else if s.text[at] != '@' {
		return 0
	}
	domain := strings.TrimRight(s.text[host:s.skip(host, alphanumeric|dot|dash, longestDomain)], ".-")
	lastDot := strings.LastIndexByte(domain, '.')
	if ending := domain[lastDot+1:]; lastDot <= 0 || len(ending) < 2 || !isLetters(ending) || unitEndings[ending] {
		return 0
	}
	for limit := at - longestMailbox; start > limit; { // ann+tag@, o'neil@, josé.r@
		r, size := utf8.DecodeLastRuneInString(s.text[:start])
		if r != '+' && (r != '\'' || !s.is(start-2, letter)) && (r < utf8.RuneSelf || !unicode.IsLetter(r)) {
			break
		}
		for start -= size; start > limit && s.is(start-1, wordByte); {
			start--
		}
	}
	if start == at {
		return 0
	}
	return s.add(start, host+len(domain), kindEmail, strings.ToLower(s.text[start:at]+"@"+domain))
}
