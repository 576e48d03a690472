package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"braid/index"
)

// format is one way to write records. A new one is a file and a line in formats.
type format struct {
	name       string
	extensions []string // the first names the files of a split
	binary     bool
	keepsMarks bool
	open       func(*job, io.Writer) (sink, error) // nil for case notes, which are not a stream of records
}

var formats = []format{
	{name: "text", extensions: []string{".txt", ".text"}, open: openText},
	{name: "raw", extensions: []string{".log", ".raw"}, open: openRaw},
	{name: "jsonl", extensions: []string{".jsonl", ".ndjson", ".json"}, keepsMarks: true, open: openJSONL},
	{name: "csv", extensions: []string{".csv"}, open: openCSV},
	{name: "parquet", extensions: []string{".parquet"}, binary: true, open: openParquet},
	{name: "markdown", extensions: []string{".md", ".markdown"}, keepsMarks: true},
}

// Formats lists the names that Options.Format takes.
func Formats() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.name
	}
	return names
}

// Extension is the usual ending of a file in one of Formats, or "" for any other name.
func Extension(name string) string {
	for _, f := range formats {
		if f.name == name {
			return f.extensions[0]
		}
	}
	return ""
}

// FormatOf returns the format that a path's extension names, under any compression.
func FormatOf(path string) (name string, ok bool) {
	base, _ := cutCompression(path)
	for _, f := range formats {
		if slices.Contains(f.extensions, filepath.Ext(base)) {
			return f.name, true
		}
	}
	return "", false
}

var compressors = map[string]func(io.Writer) (io.WriteCloser, error){
	".gz":  func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
	".zst": func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w) },
}

// misleadingExtensions promise a kind of file that braid does not write.
var misleadingExtensions = []string{".xz", ".bz2", ".zip", ".tar", ".tgz", ".7z", ".xls", ".xlsx", ".tsv", ".html", ".pdf", ".yaml", ".xml"}

// encoding is a format and the compression on top of it.
type encoding struct {
	format
	compression string // a key of compressors, or ""
}

func (o Options) encoding(path string) (encoding, error) {
	name, compression := cutCompression(o.Format)
	base, pathCompression := cutCompression(path)
	extension := filepath.Ext(base)
	if name == "" {
		name, _ = FormatOf(path)
	}
	found := slices.IndexFunc(formats, func(f format) bool { return f.name == name })
	enc := encoding{formats[max(found, 0)], cmp.Or(compression, pathCompression)}

	var err error
	switch split := o.SplitBy != index.ByNothing; {
	case name != "" && found < 0:
		err = fmt.Errorf("%q is not a format: use one of %s", o.Format, strings.Join(Formats(), ", "))
	case name == "" && slices.Contains(misleadingExtensions, extension):
		err = fmt.Errorf("braid does not write %s files: use .txt, .log, .jsonl, .csv, .parquet or .md, with .gz or .zst to compress", extension)
	case o.Limit < 0 || o.Before < 0 || o.After < 0:
		err = errors.New("a limit or a count of context records cannot be negative")
	case o.Terminal && (enc.binary || enc.compression != ""):
		err = fmt.Errorf("%s is not text: write it to a file with -o, or to a pipe", o.Format)
	case split && path == "":
		err = errors.New("a split export needs a folder: name it with -o")
	case split && enc.open == nil:
		err = errors.New("case notes cannot be split")
	case split && splitNames[o.SplitBy] == nil:
		err = errors.New("an export can be split by node, pod or component")
	default:
		err = o.checkFields(enc.name)
	}
	if err != nil {
		return encoding{}, &index.UsageError{Err: err}
	}
	return enc, nil
}

func cutCompression(name string) (rest, compression string) {
	name = strings.ToLower(name)
	if extension := filepath.Ext(name); compressors[extension] != nil {
		return strings.TrimSuffix(name, extension), extension
	}
	return name, ""
}
