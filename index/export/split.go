package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"braid/index"
)

// splitKey tells the files of a split apart. Pods that share a name differ in number.
type splitKey struct {
	name string
	pod  int
}

var splitNames = map[index.Facet]func(index.Header) splitKey{
	index.ByNode:      func(h index.Header) splitKey { return splitKey{h.Node, -1} },
	index.ByComponent: func(h index.Header) splitKey { return splitKey{h.Component, -1} },
	index.ByPod:       func(h index.Header) splitKey { return splitKey{"", h.Pod} },
}

type splitFile struct {
	name string
	rows rowList
}

// splitFiles deals the rows out, so that one file at a time is open however many there are.
// Long lists of rows go to the folder temp.
func (j *job) splitFiles(ctx context.Context, temp string) ([]*splitFile, error) {
	var files []*splitFile
	dealt := 0
	byKey, taken := map[splitKey]*splitFile{}, map[string]int{}
	keyOf, pods := splitNames[j.SplitBy], j.ix.Pods()
	for row := range j.rows.Rows() {
		key := keyOf(j.ix.Header(row))
		file := byKey[key]
		if file == nil {
			name := j.redacted(key.name)
			if key.pod >= 0 {
				pod := pods[key.pod]
				uid := j.redacted(pod.UID)
				name = strings.Trim(j.redacted(pod.Namespace)+"_"+j.redacted(pod.Name)+"_"+uid[:min(len(uid), 8)], "_")
			}
			name = safeName(name)
			folded := strings.ToLower(name) // some file systems ignore case
			if taken[folded]++; taken[folded] > 1 {
				name = fmt.Sprintf("%s+%d", name, taken[folded])
			}
			file = &splitFile{name + j.enc.extensions[0] + j.enc.compression, rowList{path: filepath.Join(temp, name+".rows")}}
			byKey[key], files = file, append(files, file)
		}
		file.rows.add(row)
		if dealt++; dealt%rowsInMemory != 0 {
			continue
		}
		for _, file := range files {
			if err := cmp.Or(ctx.Err(), file.rows.spill()); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// safeName makes a name from a log into one that is neither a path, hidden, a flag nor too long.
func safeName(name string) string {
	const longest = 180
	name = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name)
	name = strings.ReplaceAll(strings.TrimLeft(name, ".-"), "..", "_")
	return cmp.Or(name[:min(len(name), longest)], "_none")
}

func checkFolder(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and a split export needs a folder", path)
	}
	return checkParent(path)
}

// saveSplit writes every file in a temporary folder before it gives any its name.
func (j *job) saveSplit(ctx context.Context, path string) error {
	dir := realPath(path)
	temp := tempName(filepath.Dir(dir))
	_, err := os.Stat(dir)
	exists := err == nil
	if exists {
		temp = tempName(dir)
	}
	if err := os.Mkdir(temp, 0o777); err != nil {
		return notWritten(path, err)
	}
	defer os.RemoveAll(temp)
	files, err := j.splitFiles(ctx, temp)
	if err != nil {
		return notWritten(path, err)
	}
	if exists {
		for _, file := range files {
			target := filepath.Join(path, file.name)
			if err := cmp.Or(protectInputs(target, j.View.Paths), checkFile(target, j.Force)); err != nil {
				return err
			}
		}
	}
	for _, file := range files {
		err := writeFile(filepath.Join(temp, file.name), newFile, func(w io.Writer) error {
			return file.rows.drain(func(rows iter.Seq[index.Row]) error { return j.write(ctx, w, rows, file.rows.count) })
		})
		if err != nil {
			return notWritten(path, err)
		}
	}
	j.files = len(files)
	if !exists {
		return notWritten(path, os.Rename(temp, dir))
	}
	for _, file := range files {
		if err := publish(filepath.Join(temp, file.name), filepath.Join(dir, file.name), j.Force); err != nil {
			return notWritten(filepath.Join(path, file.name), err)
		}
	}
	return nil
}
