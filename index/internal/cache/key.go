package cache

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/unix"

	"braid/index/internal/cache/image"
)

// Key names all that decides what opening a bundle gives: the build, the reading options, and every file.
type Key struct {
	sum     [16]byte
	settled time.Time // when a further change to any file is sure to show in its version
}

// fileVersion differs once a file has been written to or replaced. The change time is the
// part that no program can set, so restoring a file's size and modification time does not fool it.
type fileVersion struct {
	Device, Inode     uint64
	Size              int64
	Modified, Changed int64
	Mode              uint32
}

func versionOf(info *unix.Stat_t) fileVersion {
	return fileVersion{uint64(info.Dev), info.Ino, info.Size, info.Mtim.Nano(), info.Ctim.Nano(), uint32(info.Mode)}
}

func versionAt(path string) (fileVersion, error) {
	var info unix.Stat_t
	err := unix.Stat(path, &info)
	return versionOf(&info), err
}

// settled allows for the clock of a file system, which ticks every few milliseconds, or every two seconds.
func (v fileVersion) settled() time.Time {
	if v.Changed%int64(time.Second) == 0 {
		return time.Unix(0, v.Changed).Add(2 * time.Second)
	}
	return time.Unix(0, v.Changed).Add(20 * time.Millisecond)
}

var errNotAFile = errors.New("only files and folders can be cached")

// KeyOf looks at every file under the paths. options is all else that decides how they are read.
func KeyOf[Options any](ctx context.Context, paths []string, options *Options) (Key, error) {
	var key Key
	hash := xxh3.New()
	build, err := thisBuild()
	if err != nil {
		return key, err
	}
	hash.WriteString(build)
	err = image.Write(hash, options, func([]byte) (int, bool) { return 0, false })
	if err != nil {
		return key, err
	}
	for _, path := range paths {
		root, err := resolveRoot(path)
		if err != nil {
			return key, err
		}
		absolute, _ := filepath.Abs(path) // resolveRoot has done the same
		fmt.Fprintf(hash, "%q %q\n", path, absolute)
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			var info unix.Stat_t
			if err == nil && !entry.IsDir() {
				err = unix.Lstat(path, &info)
			}
			version := versionOf(&info)
			fmt.Fprintln(hash, len(path), path, version, err)
			if version.settled().After(key.settled) {
				key.settled = version.settled()
			}
			return ctx.Err()
		})
		if err != nil {
			return key, err
		}
	}
	key.sum = hash.Sum128().Bytes()
	return key, nil
}

func resolveRoot(path string) (string, error) {
	info, err := os.Stat(path)
	if path == "-" || err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return "", errNotAFile
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// thisBuild has the program's file as well as its version, which two builds of a changed checkout share.
func thisBuild() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	version, err := versionAt(program)
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprint(version, info), err
}

// AwaitSettled waits out the tick in which a file was last changed. A file that is read after that, and has the same
// key at the end, did not change meanwhile. It reports false where a change time is too far ahead to wait for.
func (k Key) AwaitSettled() bool {
	wait := time.Until(k.settled)
	if wait > 2*time.Second {
		return false
	}
	time.Sleep(wait)
	return true
}
