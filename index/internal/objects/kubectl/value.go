package kubectl

import (
	"strconv"
	"strings"
	"time"
)

// value is a piece of JSON. A nil one stands for what the text does not say, and is left out.
type value interface{ isValue() }

type (
	text    string
	number  int
	boolean bool
	list    []value
	mapping map[string]value
)

func (text) isValue()    {}
func (number) isValue()  {}
func (boolean) isValue() {}
func (list) isValue()    {}
func (mapping) isValue() {}

// set puts v at a dotted path, unless it is nil or an empty list.
func (m mapping) set(path string, v value) {
	if items, isList := v.(list); v == nil || isList && len(items) == 0 {
		return
	}
	key, rest, nested := strings.Cut(path, ".")
	if !nested {
		m[key] = v
		return
	}
	m.at(key).set(rest, v)
}

// at gives the mapping under a key, and makes it if there is none.
func (m mapping) at(key string) mapping {
	inner, found := m[key].(mapping)
	if !found {
		inner = mapping{}
		m[key] = inner
	}
	return inner
}

// append adds an item to the list under a key.
func (m mapping) append(key string, item value) {
	items, _ := m[key].(list)
	m[key] = append(items, item)
}

// field says where in an object one key of a description, or one column of a table, belongs.
type field struct {
	printed, path string
	read          func(string) value
}

// printed is a description or a row: values by the names that kubectl printed.
type printed interface{ get(name string) string }

func (m mapping) fill(from printed, fields []field) mapping {
	for _, f := range fields {
		m.set(f.path, f.read(from.get(f.printed)))
	}
	return m
}

// isAbsent knows kubectl's words for no value.
func isAbsent(s string) bool {
	switch s {
	case "", "<none>", "<unset>", "<unknown>", "<nil>", "<pending>", "<default>":
		return true
	}
	return false
}

func asText(s string) value {
	if isAbsent(s) {
		return nil
	}
	return text(s)
}

// leadingNumber reads the 5 of "5", "5s" or "5 (2m ago)".
func leadingNumber(s string) (int, bool) {
	n, err := strconv.ParseInt(leadingDigits().FindString(s), 10, 32)
	return int(n), err == nil
}

var leadingDigits = lazily(`^-?\d+`)

func asNumber(s string) value {
	if n, found := leadingNumber(s); found {
		return number(n)
	}
	return nil
}

// numberBefore reads one count of "3 desired | 2 updated" or "1 Running / 2 Waiting".
func numberBefore(word string) func(string) value {
	return func(s string) value {
		before, _, found := strings.Cut(s, " "+word)
		if !found {
			return nil
		}
		return asNumber(before[strings.LastIndexAny(before, " (")+1:])
	}
}

// numerator and denominator read "1/3".
func numerator(s string) value { return asNumber(s) }

func denominator(s string) value {
	_, total, _ := strings.Cut(s, "/")
	return asNumber(total)
}

// asPort reads a port's number or its name.
func asPort(s string) value {
	if n, err := strconv.Atoi(s); err == nil {
		return number(n)
	}
	return asText(s)
}

func asBoolean(s string) value {
	switch strings.ToLower(s) {
	case "true", "yes":
		return boolean(true)
	case "false", "no":
		return boolean(false)
	}
	return nil
}

// splitList reads values on lines of their own or between commas, with or without Go's brackets.
func splitList(s string) []string {
	if isAbsent(s) {
		return nil
	}
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(", \n[]", r) })
}

func asList(s string) value {
	var items list
	for _, item := range splitList(s) {
		items = append(items, text(item))
	}
	return items
}

// parseTime reads a description's own form of a time, and the API's. The API's zero time is printed too.
func parseTime(s string) time.Time {
	for _, layout := range [...]string{time.RFC1123Z, time.RFC3339} {
		if t, err := time.Parse(layout, s); err == nil && t.Unix() > 0 {
			return t.UTC()
		}
	}
	return time.Time{}
}

func asTime(s string) value {
	if t := parseTime(s); !t.IsZero() {
		return text(t.Format(time.RFC3339))
	}
	return nil
}

var (
	agePart  = lazily(`(\d{1,6})([ydhms])`)
	wholeAge = lazily(`^(?:\d{1,6}[ydhms])+$`)
	ageUnits = map[string]time.Duration{"y": 365 * 24 * time.Hour, "d": 24 * time.Hour, "h": time.Hour, "m": time.Minute, "s": time.Second}
)

// parseAge reads "3d4h". "<invalid>" is kubectl's word for a moment ahead of its own clock, and so for just now.
func parseAge(s string) (age time.Duration, found bool) {
	const oldest = 100 * 365 * 24 * time.Hour // the zero time is printed as 292y
	if !wholeAge().MatchString(s) {
		return 0, s == "<invalid>"
	}
	for _, part := range agePart().FindAllStringSubmatch(s, -1) {
		count, _ := leadingNumber(part[1])
		if time.Duration(count) > (oldest-age)/ageUnits[part[2]] {
			return 0, false
		}
		age += time.Duration(count) * ageUnits[part[2]]
	}
	return age, true
}
