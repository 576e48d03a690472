package export

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// existsError is fs.ErrExist in words that say what to do.
type existsError struct{ path string }

func (e existsError) Error() string { return e.path + " exists: add --force to replace it" }
func (e existsError) Unwrap() error { return fs.ErrExist }

// protectInputs refuses a path that is an input, or lies in an input folder, by whatever name.
func protectInputs(path string, inputs []string) error {
	target := realPath(path)
	for _, input := range inputs {
		inputInfo, err := os.Stat(input)
		if input == "-" {
			inputInfo, err = os.Stdin.Stat()
		}
		if err != nil || isStream(inputInfo) {
			continue
		}
		for at, last := target, ""; at != last; at, last = filepath.Dir(at), at {
			if info, err := os.Stat(at); err != nil || !os.SameFile(info, inputInfo) {
				continue
			}
			if at == target {
				return fmt.Errorf("%s is an input, and braid never writes over one", path)
			}
			return fmt.Errorf("%s is inside the bundle %s, where braid never writes: choose a path outside it", path, input)
		}
	}
	return nil
}

// realPath is absolute and follows links as far as the path exists.
func realPath(path string) string {
	if !filepath.IsAbs(path) {
		dir, _ := os.Getwd()
		path = dir + string(filepath.Separator) + path // not Join, which would cancel a link against ".."
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	dir, name := filepath.Split(strings.TrimRight(path, string(filepath.Separator)))
	if dir == "" {
		return path
	}
	return filepath.Join(realPath(dir), name)
}

// isStream reports whether a file is a pipe or a device, which is written to, never replaced.
func isStream(info fs.FileInfo) bool { return !info.IsDir() && !info.Mode().IsRegular() }

func checkFile(path string, force bool) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		return fmt.Errorf("%s is a folder: name a file in it, or split the export", path)
	case err != nil:
		return checkParent(path)
	case !force && !isStream(info):
		return existsError{path}
	}
	return nil
}

func checkParent(path string) error {
	if _, err := os.Stat(filepath.Dir(realPath(path)) + string(filepath.Separator)); err != nil {
		return notWritten(path, err)
	}
	return nil
}

// saveFile writes beside the path, and gives the file its name once it is whole.
func saveFile(path string, force bool, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && isStream(info) {
		return writeFile(path, os.O_WRONLY, write)
	}
	target := realPath(path)
	temp := tempName(filepath.Dir(target))
	defer os.Remove(temp)
	if err := writeFile(temp, newFile, write); err != nil {
		return notWritten(path, err)
	}
	return notWritten(path, publish(temp, target, force))
}

func tempName(dir string) string { return filepath.Join(dir, ".braid-"+rand.Text()[:10]+".part") }

const newFile = os.O_WRONLY | os.O_CREATE | os.O_EXCL

func writeFile(path string, flags int, write func(io.Writer) error) (err error) {
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	return write(file)
}

// publish gives a finished file its name.
func publish(temp, target string, force bool) error {
	// Unlike a rename, a link fails on a file that has appeared in the meantime.
	if os.Link(temp, target) == nil {
		return nil
	}
	if old, err := os.Lstat(target); err == nil {
		if !force {
			return existsError{target}
		}
		if err := prepareToReplace(temp, old); err != nil {
			return err
		}
	}
	return os.Rename(temp, target)
}

// prepareToReplace keeps the old file's permissions, and makes sure that a crash leaves one file or the other.
func prepareToReplace(temp string, old fs.FileInfo) error {
	file, err := os.OpenFile(temp, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if old.Mode().IsRegular() {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return cmp.Or(file.Sync(), file.Close())
}

// notWritten names the user's path, not the temporary one.
func notWritten(path string, err error) error {
	var pathErr *fs.PathError
	switch {
	case err == nil || errors.As(err, new(existsError)):
		return err
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("%s was not written, and no partial file is left: %w", path, err)
	case errors.As(err, &pathErr) && pathErr.Op == "write":
		return fmt.Errorf("%s was not written, and no partial file is left: %w", path, pathErr.Err)
	case errors.As(err, &pathErr):
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
