package bundle

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// globs select files by path. Each is matched against any run of a path's names, so it can name a folder too.
// "*" stays within a name, and "**" is any number of them.
type globs [][]string

func parseGlobs(flag string, patterns []string) (globs, error) {
	var all globs
	for _, pattern := range patterns {
		// Shells negate a class with "!", and Go with "^".
		segments := strings.Split(strings.Trim(path.Clean(strings.ReplaceAll(pattern, "[!", "[^")), "/"), "/")
		for _, segment := range segments {
			if _, err := path.Match(segment, ""); err != nil || pattern == "" {
				return nil, fmt.Errorf("%s %q is not a valid glob", flag, pattern)
			}
		}
		all = append(all, segments)
	}
	return all, nil
}

func (g globs) match(file string) bool {
	if len(g) == 0 {
		return false
	}
	names := strings.Split(file, "/")
	return slices.ContainsFunc(g, func(glob []string) bool { return matchesRun(glob, names) })
}

func matchesRun(glob, names []string) bool {
	// ends[i] says that the glob so far matches some run that ends before names[i].
	ends := slices.Repeat([]bool{true}, len(names)+1)
	for _, segment := range glob {
		if segment == "**" {
			for i := range names {
				ends[i+1] = ends[i+1] || ends[i]
			}
			continue
		}
		for i := len(names) - 1; i >= 0; i-- {
			ends[i+1] = false
			if ends[i] {
				ends[i+1], _ = path.Match(segment, names[i]) // parseGlobs has checked it
			}
		}
		ends[0] = false
	}
	return slices.Contains(ends, true)
}

// GlobMatcher returns a test of whether any of the patterns selects a path, as those of Options.Include do.
func GlobMatcher(patterns []string) (func(path string) bool, error) {
	g, err := parseGlobs("the pattern", patterns)
	return g.match, err
}
