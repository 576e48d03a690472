package names

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

// hostPart is a name less its domain.
func hostPart(name string) string {
	host, _, dotted := strings.Cut(name, ".")
	if dotted {
		if _, err := netip.ParseAddr(name); err == nil {
			return name
		}
	}
	return host
}

// Unify returns the one name of each node that has two, a short form and a domain name.
// A name that a Node object has is preferred, and otherwise the longer. Other names are not in the map.
func Unify(seen, ofObjects []string) map[string]string {
	official := map[string]bool{}
	for _, name := range ofObjects {
		official[name] = true
	}
	byHost := map[string][]string{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(seen, ofObjects)))) {
		host := strings.ToLower(hostPart(name))
		byHost[host] = append(byHost[host], name)
	}
	unified := map[string]string{}
	for _, group := range byHost {
		// Two domains make two nodes, and then the short form could be either.
		if len(group) != 2 || hostPart(group[0]) != group[0] && hostPart(group[1]) != group[1] {
			continue
		}
		short, long := group[0], group[1]
		if len(short) > len(long) {
			short, long = long, short
		}
		switch {
		case !official[short]:
			unified[short] = long
		case !official[long]:
			unified[long] = short
		}
	}
	return unified
}

// MatchNodes returns the nodes that a value names: by their whole name if any, else without
// their domain, else by their tail after a dash.
func MatchNodes(value string, nodes []string) []string {
	whole, tail := NewGlob(value), NewGlob("*-"+value)
	tests := []func(string) bool{
		whole.Match,
		func(node string) bool { return whole.Match(hostPart(node)) },
		func(node string) bool { return tail.Match(node) || tail.Match(hostPart(node)) },
	}
	if strings.Contains(value, "*") { // a pattern means all that it fits
		each := tests
		tests = []func(string) bool{func(node string) bool { return each[0](node) || each[1](node) || each[2](node) }}
	}
	for _, test := range tests {
		if matched := slices.DeleteFunc(slices.Clone(nodes), func(node string) bool { return !test(node) }); len(matched) > 0 {
			return matched
		}
	}
	return nil
}

// mostShortened bounds the check that each short name is unambiguous, which is quadratic.
const mostShortened = 500

// Shorten returns names for a screen: without a domain or the prefix that the nodes share.
// MatchNodes takes each back to its node. A node that keeps its name is not in the map.
func Shorten(nodes []string) map[string]string {
	short := map[string]string{}
	if len(nodes) == 0 || len(nodes) > mostShortened {
		return short
	}
	prefix := sharedPrefix(nodes)
	for _, node := range nodes {
		name := strings.TrimPrefix(hostPart(node), prefix)
		if name != node && slices.Equal(MatchNodes(name, nodes), []string{node}) {
			short[node] = name
		}
	}
	return short
}

// sharedPrefix ends at a dash, and leaves every name a word to start with: master-0, not 0.
// A stray name such as localhost does not stop the others from being shortened.
func sharedPrefix(nodes []string) string {
	var hosts []string
	for _, node := range nodes {
		if host := hostPart(node); strings.Count(host, "-") > 1 {
			hosts = append(hosts, host)
		}
	}
	if len(hosts) == 0 {
		return ""
	}
	for end := len(hosts[0]); end > 0; end-- {
		prefix := hosts[0][:end]
		if strings.HasSuffix(prefix, "-") && !slices.ContainsFunc(hosts, func(host string) bool {
			rest, shares := strings.CutPrefix(host, prefix)
			word, _, more := strings.Cut(rest, "-")
			return !shares || len(word) < 3 || !unicode.IsLetter(rune(word[0])) || !more && len(hosts) == 1
		}) {
			return prefix
		}
	}
	return ""
}
