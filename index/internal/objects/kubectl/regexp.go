package kubectl

import (
	"regexp"
	"sync"
)

// lazyRegexp is compiled when it is first used. All of this package's would add 10 ms to the start of every command.
type lazyRegexp func() *regexp.Regexp

func lazily(pattern string) lazyRegexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
