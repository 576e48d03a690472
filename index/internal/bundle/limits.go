package bundle

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Limits bound what hostile or broken input can cost. Those on unpacking hold for each file on disk, with all that is in it.
type Limits struct {
	UnpackedSize  int64
	Ratio         int64
	Nesting       int64
	Members       int64
	DecoderWindow int64
	RecordLength  int64 // enforced by the index; at most 1 GiB
	ObjectSize    int64
	ObjectDepth   int64
	CacheSize     int64
	Groups        int64 // enforced by counts of records
}

// limit describes one field of Limits.
type limit struct {
	name           string
	field          func(*Limits) *int64
	usual, ceiling int64
	isSize         bool
	meaning        string
}

// leastPacked is what any file counts as at least, for the ratio: a small file of one repeated line does no harm.
const leastPacked = 256 << 10

// leastLine is what lines count as on average, for the ratio. Each can be a record, and so costs memory however short it is.
const leastLine = 64

const unbounded = math.MaxInt64 / 2

var (
	// The largest must-gathers unpack to some tens of gigabytes.
	unpackedSizeLimit = &limit{"unpacked-size", func(l *Limits) *int64 { return &l.UnpackedSize }, 256 << 30, unbounded, true,
		"bytes unpacked from one file or pipe"}
	// Logs shrink 10 to 100 times. gzip's best is 1,030, on a run of one byte.
	ratioLimit = &limit{"ratio", func(l *Limits) *int64 { return &l.Ratio }, 1000, unbounded, false,
		"unpacked bytes for each packed byte, of at least " + formatSize(leastPacked)}
	// A zip of a tar.gz of a tar.xz of gzipped logs has six.
	nestingLimit = &limit{"nesting", func(l *Limits) *int64 { return &l.Nesting }, 16, 1000, false,
		"layers of archive and compression round a file"}
	// A sosreport of a large node has some 200,000.
	membersLimit = &limit{"members", func(l *Limits) *int64 { return &l.Members }, 1_000_000, unbounded, false,
		"members of an archive, with those of the archives in it"}
	// xz -9 needs 64 MiB, and zstd --long 128 MiB.
	decoderWindowLimit = &limit{"decoder-window", func(l *Limits) *int64 { return &l.DecoderWindow }, 256 << 20, 2 << 30, true,
		"memory that zstd, xz or 7z data may ask for"}
	recordLengthLimit = &limit{"record-length", func(l *Limits) *int64 { return &l.RecordLength }, 256 << 20, 1 << 30, true,
		"length of one record"}
	// The pods of a cluster of 500 nodes make some hundreds of megabytes.
	objectSizeLimit = &limit{"object-size", func(l *Limits) *int64 { return &l.ObjectSize }, 2 << 30, unbounded, true,
		"size of a YAML or JSON file of pods, nodes or events"}
	// A pod's managed fields nest some 15 deep.
	objectDepthLimit = &limit{"object-depth", func(l *Limits) *int64 { return &l.ObjectDepth }, 200, 10_000, false,
		"levels of nesting in such a file"}
	// More than anyone reads, and some 60 MB on each core.
	groupsLimit = &limit{"groups", func(l *Limits) *int64 { return &l.Groups }, 250_000, unbounded, false,
		"groups in one count by top, or by the explorer's F"}

	// A few unpacked must-gathers.
	cacheSizeLimit = &limit{"cache-size", func(l *Limits) *int64 { return &l.CacheSize }, 20 << 30, unbounded, true,
		"all that --cache keeps on disk"}

	allLimits = []*limit{
		unpackedSizeLimit, ratioLimit, nestingLimit, membersLimit,
		decoderWindowLimit, recordLengthLimit, objectSizeLimit, objectDepthLimit, groupsLimit, cacheSizeLimit,
	}
)

func (l Limits) withDefaults() Limits {
	for _, each := range allLimits {
		if value := each.field(&l); *value == 0 {
			*value = each.usual
		}
	}
	return l
}

// ParseLimits applies NAME=VALUE settings to the default limits.
func ParseLimits(settings []string) (Limits, error) {
	var limits Limits
	for _, setting := range settings {
		name, text, _ := strings.Cut(setting, "=")
		i := slices.IndexFunc(allLimits, func(l *limit) bool { return strings.EqualFold(l.name, strings.TrimSpace(name)) })
		if i < 0 {
			var names []string
			for _, each := range allLimits {
				names = append(names, each.name)
			}
			return Limits{}, fmt.Errorf("--max %q: no such limit; there are %s", setting, strings.Join(names, ", "))
		}
		l := allLimits[i]
		value := l.parse(text)
		if !(value >= 1) {
			return Limits{}, fmt.Errorf("--max %q: give a positive number, such as %s=%s", setting, l.name, l.format(l.usual))
		}
		if value > float64(l.ceiling) {
			return Limits{}, fmt.Errorf("--max %q: the most it can be is %s", setting, l.format(l.ceiling))
		}
		*l.field(&limits) = int64(value)
	}
	return limits.withDefaults(), nil
}

// LimitHelp describes each limit and its default, a line each.
func LimitHelp() string {
	var help strings.Builder
	for _, l := range allLimits {
		fmt.Fprintf(&help, "%-22s %s\n", l.name+"="+l.format(l.usual), l.meaning)
	}
	return help.String()
}

const sizePrefixes = "KMGT"

// parse gives 0 for what is no number. In a size, KiB is 1,024 bytes, and so is K; KB is 1,000.
func (l *limit) parse(text string) float64 {
	text = strings.ToUpper(strings.TrimSpace(text))
	number := strings.TrimRight(text, sizePrefixes+"IB ")
	value, err := strconv.ParseFloat(number, 64)
	unit := strings.TrimSpace(text[len(number):])
	if err != nil || unit != "" && !l.isSize {
		return 0
	}
	if unit == "" || unit == "B" {
		return value
	}
	base, known := map[string]float64{"": 1024, "I": 1024, "IB": 1024, "B": 1000}[unit[1:]]
	power := strings.IndexByte(sizePrefixes, unit[0]) + 1
	if !known || power == 0 {
		return 0
	}
	return value * math.Pow(base, float64(power))
}

func (l *limit) format(value int64) string {
	if l.isSize {
		return formatSize(value)
	}
	return strconv.FormatInt(value, 10)
}

func formatSize(size int64) string {
	unit := "B"
	for i := 0; i < len(sizePrefixes) && size%1024 == 0; i++ {
		size, unit = size/1024, sizePrefixes[i:i+1]+"iB"
	}
	return strconv.FormatInt(size, 10) + unit
}

// CheckGroups refuses a count that has reached so many groups, if that is past the limit.
func (l Limits) CheckGroups(groups int) error {
	if l.Groups > 0 && int64(groups) > l.Groups {
		return groupsLimit.exceeded(l)
	}
	return nil
}

// limitError is the refusal of a file that is past a limit.
type limitError struct {
	limit *limit
	value int64
}

func (l *limit) exceeded(in Limits) error { return &limitError{l, *l.field(&in)} }

func (e *limitError) Error() string {
	return fmt.Sprintf("past the limit %s=%s (%s); raise it with --max %[1]s=VALUE", e.limit.name, e.limit.format(e.value), e.limit.meaning)
}
