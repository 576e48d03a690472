package export

import "time"

// appendStamp writes a UTC time as model.TimeLayout does, with so many digits of fraction, several times faster.
func appendStamp(dst []byte, t time.Time, digits int) []byte {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	dst = appendPair(appendPair(dst, year/100), year%100)
	dst = appendPair(append(dst, '-'), int(month))
	dst = appendPair(append(dst, '-'), day)
	dst = appendPair(append(dst, 'T'), hour)
	dst = appendPair(append(dst, ':'), minute)
	dst = appendPair(append(dst, ':'), second)
	nanos := t.Nanosecond()
	dst = append(dst, '.', byte('0'+nanos/1e8))
	dst = appendPair(appendPair(dst, nanos/1e6%100), nanos/1e4%100)
	dst = appendPair(appendPair(dst, nanos/100%100), nanos%100)
	return append(dst[:len(dst)-9+digits], 'Z')
}

func appendPair(dst []byte, n int) []byte {
	return append(dst, byte('0'+uint(n)/10), byte('0'+uint(n)%10))
}
