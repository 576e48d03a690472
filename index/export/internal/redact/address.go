package redact

import (
	"net/netip"
	"strings"
)

const (
	macLength   = len("00:11:22:33:44:55")
	longestIPv6 = len("0000:0000:0000:0000:0000:ffff:255.255.255.255")
)

// wordAddresses finds IPv4 addresses, with dots or with dashes, and MAC addresses with dashes.
func (s *scanner) wordAddresses(start, end int) {
	for i := start; i < end; {
		if !s.is(i, alphanumeric) {
			i++
			continue
		}
		if s.isMAC(i, '-') {
			i = s.addMAC(i)
			continue
		}
		if !s.is(i, digit) && !s.is(i-1, alphanumeric) && s.follows(min(i+2, end), "ip") && s.is(i+2, digit) {
			i += 2
		}
		if addr, next := s.quad(i, '.'); next > 0 && !s.isVersion(i, next) {
			i = s.addIP(i, next, addr)
		} else if addr, next := s.quad(i, '-'); next > 0 && s.isDashedAddress(i, next, addr) {
			i = s.addIP(i, next, addr)
		} else {
			i = s.skip(i, alphanumeric, end-i)
		}
	}
}

// quad reads four numbers under 256 with a separator between them.
func (s *scanner) quad(i int, separator byte) (addr netip.Addr, end int) {
	var octets [4]byte
	for n := range octets {
		if n > 0 {
			if s.at(i) != separator {
				return addr, 0
			}
			i++
		}
		end, octet := s.skip(i, digit, 4), 0
		if end == i || end == i+4 || s.text[i] == '0' && end > i+1 && separator == '-' {
			return addr, 0
		}
		for ; i < end; i++ {
			octet = octet*10 + int(s.text[i]-'0')
		}
		if octet > 255 {
			return addr, 0
		}
		octets[n] = byte(octet)
	}
	return netip.AddrFrom4(octets), i
}

// isVersion also covers object identifiers. An address of a private network is taken for one
// wherever it stands, since tcpdump and event names put more numbers after it.
func (s *scanner) isVersion(start, end int) bool {
	if s.at(start-1) == '.' && s.is(start-2, digit) {
		return true
	}
	if s.at(end) == '.' && s.is(end+1, digit) {
		after := s.skip(end+1, alphanumeric, 16)
		isPortOrID := after-end > 2 && (s.at(after) != '.' || !s.is(after+1, digit))
		return !isPortOrID || s.at(start+1) == '.'
	}
	return s.follows(s.labelEnd(start), "version", "release", "chrome/", "edg/", "firmware")
}

// isDashedAddress tells ip-10-0-1-23 from a date or a list of numbers.
func (s *scanner) isDashedAddress(start, end int, addr netip.Addr) bool {
	if s.is(end, letter) {
		return false
	}
	if s.nodes.addresses[addr] || s.follows(start, "ip-", "ip", "ec2-", "host-") {
		return true
	}
	continued := s.at(start-1) == '-' && s.is(start-2, digit) || s.at(end) == '-' && s.is(end+1, digit)
	return addr.IsPrivate() && !continued
}

// colonAddress finds a MAC or IPv6 address whose first colon is at colon, in a word that begins at start.
func (s *scanner) colonAddress(start, colon int) (next int) {
	first := colon
	for first > start && s.is(first-1, alphanumeric) {
		first--
	}
	if colon-first > 4 || s.skip(first, hexDigit, 4) != colon {
		return 0
	}
	if s.follows(first, "mac=") && s.skipAny(first, "0123456789abcdefABCDEF:", 2*macLength+1) == first+2*macLength+1 {
		s.addMAC(first) // netfilter logs a whole Ethernet header: two addresses and a type
		next = s.addMAC(first + macLength + 1)
	} else if s.isMAC(first, ':') {
		next = s.addMAC(first)
	} else {
		next = s.ipv6(first)
	}
	if next > 0 {
		s.domains(start, first)
		s.wordAddresses(start, first)
	}
	return next
}

func (s *scanner) ipv6(start int) (next int) {
	end := start
	for end-start <= longestIPv6+len(":65535") && (s.is(end, hexDigit|dot) || s.at(end) == ':') {
		end++
	}
	text := s.text[start:end]
	if !strings.Contains(text, "::") && (strings.Count(text, ":") < 6 || strings.Count(text, ":") > 9) {
		return 0
	}
	if s.is(end, letter) { // the start of a word that follows
		text = text[:strings.LastIndexAny(text, ":.")]
	}
	// A port, or the punctuation of a sentence, may follow.
	for range 4 {
		if addr, err := netip.ParseAddr(text); err == nil {
			isFingerprint := len(text) == len("00:11:22:33:44:55:66:77") && strings.Count(text, ":") == 7 && text[2] == ':'
			isNumber := len(text) <= len("123::") && text[0] != ':'
			if isFingerprint || isNumber || !strings.ContainsAny(text, "0123456789") {
				return 0
			}
			return s.addIP(start, start+len(text), addr)
		}
		text = text[:max(0, strings.LastIndexAny(text, ":."))]
	}
	return 0
}

func (s *scanner) addIP(start, end int, addr netip.Addr) (next int) {
	if addr = addr.Unmap(); addr.IsLoopback() {
		return s.add(start, end, kindLoopback, addr.String())
	}
	return s.add(start, end, kindIP, addr.String())
}

// isMAC wants six pairs that are not part of a longer run, as in a fingerprint.
func (s *scanner) isMAC(start int, separator byte) bool {
	end := start + macLength
	for i := start; i < end; i += 3 {
		if !s.is(i, hexDigit) || !s.is(i+1, hexDigit) || i+2 < end && s.at(i+2) != separator {
			return false
		}
	}
	isPair := func(i int) bool {
		return s.is(i, hexDigit) && s.is(i+1, hexDigit) && !s.is(i-1, alphanumeric) && !s.is(i+2, alphanumeric)
	}
	if s.is(end, alphanumeric) || s.at(end) == separator && isPair(end+1) || s.at(start-1) == separator && isPair(start-3) {
		return false
	}
	// 24-10-11-10-36-25 is more likely a time.
	return separator == ':' || strings.HasPrefix(s.text[start:], "00") || strings.ContainsAny(s.text[start:end], "abcdefABCDEF")
}

func (s *scanner) addMAC(start int) (next int) {
	text := strings.ReplaceAll(strings.ToLower(s.text[start:start+macLength]), "-", ":")
	return s.add(start, start+macLength, kindMAC, text)
}
