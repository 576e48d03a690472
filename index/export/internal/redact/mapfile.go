package redact

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"braid/index/internal/filelock"
)

const (
	mapVersion = 1
	// mapPatience is how long to wait for another export, which holds the map until it ends.
	mapPatience = time.Minute
)

// mapLine is a line of a map file: first the version alone, then one for each stand-in.
type mapLine struct {
	Version int    `json:"braid_redact_map,omitempty"`
	StandIn string `json:"stand_in,omitempty"`
	mapValue
}

// mapValue is a value as it is stored. A secret is only a digest, which is enough to know it again.
type mapValue struct {
	Kind   kind   `json:"kind,omitempty"`
	Value  string `json:"value,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
}

func (v value) stored() mapValue {
	if (v.kind == kindCustom || !v.kind.isSecret()) && utf8.ValidString(v.text) {
		return mapValue{Kind: v.kind, Value: v.text}
	}
	digest := sha256.Sum256([]byte(v.text))
	return mapValue{Kind: v.kind, SHA256: hex.EncodeToString(digest[:])}
}

// Map is a file of stand-ins that several exports share. A stand-in is appended before it is used,
// so even an export that is interrupted agrees with later ones.
type Map struct {
	file     *os.File
	standIns map[mapValue]string
	counts   map[kind]int
	err      error // of the first write that failed
}

// OpenMap opens or creates the file, and holds it against other processes until Close.
func OpenMap(ctx context.Context, path string) (*Map, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the redaction map: %w", err)
	}
	m := &Map{file: file, standIns: map[mapValue]string{}, counts: map[kind]int{}}
	if err := m.load(ctx); err != nil {
		file.Close()
		return nil, fmt.Errorf("cannot use %s as a redaction map: %w", path, err)
	}
	return m, nil
}

func (m *Map) load(ctx context.Context) error {
	if info, err := m.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return errors.Join(err, errors.New("it is not a regular file"))
	}
	if err := filelock.Lock(ctx, m.file, mapPatience); err != nil {
		return err
	}
	data, err := io.ReadAll(m.file)
	if err != nil {
		return err
	}
	if err := m.parse(data); err != nil {
		return err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		m.append(mapLine{Version: mapVersion})
	} else if !bytes.HasSuffix(data, []byte("\n")) {
		_, m.err = m.file.WriteString("\n")
	}
	_ = m.file.Chmod(0o600) // some file systems have no permissions
	return m.err
}

func (m *Map) parse(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	for n := 1; ; n++ {
		var line mapLine
		err := decoder.Decode(&line)
		digits, named := strings.CutPrefix(line.StandIn, standInPrefix+string(line.Kind)+"-")
		number, _ := strconv.Atoi(digits)
		switch {
		case err == io.EOF:
			return nil
		case n == 1 && line.Version > mapVersion:
			return errors.New("a newer braid wrote it")
		case n == 1 && line.Version != mapVersion:
			return errors.New("it holds something else; name a new file")
		case n == 1:
		case err != nil || !named || number <= 0:
			return fmt.Errorf("line %d is damaged", n)
		default:
			m.standIns[line.mapValue], m.counts[line.Kind] = line.StandIn, max(m.counts[line.Kind], number)
		}
	}
}

func (m *Map) append(line mapLine) {
	if m.err == nil {
		m.err = json.NewEncoder(m.file).Encode(line)
	}
}

// Close fails if some stand-in could not be kept. A nil Map has nothing to close.
func (m *Map) Close() error {
	if m == nil {
		return nil
	}
	if err := errors.Join(m.err, m.file.Close()); err != nil {
		return fmt.Errorf("the redaction map is incomplete: %w", err)
	}
	return nil
}
