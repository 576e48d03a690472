package bundle

import (
	"net/netip"
	"regexp"
	"strings"
	"sync"
)

func isAddress(name string) bool {
	_, err := netip.ParseAddr(name)
	return err == nil
}

var journalHost = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d(?:\.\d+)? (\S+) \S+: `)
})

// lastHost is the host that a journal ends with, or "". It names a node whose folder has only an address.
// The first lines will not do, since a node boots as localhost.
func lastHost(journal []byte) string {
	const tail = 8 << 10
	lines := journalHost().FindAllSubmatch(journal[max(0, len(journal)-tail):], -1)
	if len(lines) == 0 {
		return ""
	}
	if host := string(lines[len(lines)-1][1]); !strings.HasPrefix(host, "localhost") {
		return host
	}
	return ""
}

var unameHost = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^Linux (\S+) \d`) })

// hostOfUname is the host in the output of `uname -a`, or "".
func hostOfUname(text string) string {
	if match := unameHost().FindStringSubmatch(text); match != nil && !strings.HasPrefix(match[1], "localhost") {
		return match[1]
	}
	return ""
}
