package rules

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// maxFile stops a log or a device that was given to --rules by mistake.
const maxFile = 1 << 20

// Load reads the YAML files in builtIn's rules folder, and then a team's files. An error names the file and the line.
func Load(builtIn fs.FS, files ...string) (*Set, error) {
	r := &Set{}
	names, err := fs.Glob(builtIn, "rules/*.yaml")
	for _, name := range names {
		err = cmp.Or(err, r.readFile(builtIn.Open, name))
	}
	for _, name := range files {
		err = cmp.Or(err, r.readFile(func(name string) (fs.File, error) { return os.Open(name) }, name))
	}
	if err != nil {
		return nil, err
	}
	return r, r.link()
}

func (r *Set) readFile(open func(string) (fs.File, error), name string) error {
	file, err := open(name)
	if err != nil {
		return fmt.Errorf("rules: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if err != nil {
		return fmt.Errorf("rules: %w", err)
	}
	if len(text) > maxFile {
		return fmt.Errorf("%s: a rules file can be at most %d MiB", name, maxFile>>20)
	}
	return r.parse(name, text)
}
