package sniff

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLog(t *testing.T) {
	for _, head := range []string{
		"2024-05-14T10:00:01Z x", "2024/05/14 10:00:01 x", "[2024-05-14 10:00:01] x", "Tue 2024-05-14 10:00:01 UTC h x: y",
		"May  4 10:00:01 h x[1]: y", "[Tue May 14 10:00:01 2024] x", "E0514 10:00:01.000000 1 a.go:1] x", "[    1.000000] x",
		"1715680801.500000 h x[1]: y", "1.7156808e+09\tINFO\tx", `time="x" level=info`, `{"msg":"x","ts":1}`, `{ "__CURSOR" : "s" }`,
		"-- Boot 0123 --", "[INFO] x", "INFO[0000] x", "\x1b[31m2024-05-14 10:00:01 x", "\ufeff\r\n\r\n2024-05-14 10:00:01 x",
		`192.0.2.1 - - [14/May/2024:10:00:01 +0000] "GET /"`, "the end of a line\nMay 14 10:00:01 h x: y\n",
	} {
		if !Log([]byte(head)) {
			t.Errorf("%q is a log", head)
		}
	}
	for _, head := range []string{
		"", "Tue May 14 10:00:01 UTC 2024", "-rw-r--r-- 1 root root 0 May 14 10:00:01 a", "INFORMATION", "1715680801.5",
		`{"replicas":1}`, "a\nb\nc\nd\n2024-05-14 10:00:01 x\n",
	} {
		if Log([]byte(head)) {
			t.Errorf("%q is no log", head)
		}
	}
}

func TestRandomBytesAreBinary(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for range 1000 {
		head := make([]byte, 128)
		random.Read(head)
		if Binary(head) == "" || UTF16(head) != nil {
			t.Fatalf("%q passes for text", head)
		}
	}
}

func TestTextIsNotBinary(t *testing.T) {
	for _, head := range []string{
		"\x1b[1m\b\b\a\f\r\n", "節点", "\x90\xdf\x93\x5f", "a" + strings.Repeat("\x00", 500) + "b", "2024-05-14 10:00:01 \x00\x01\x02\x03\x04",
	} {
		if got := Binary([]byte(head)); got != "" || UTF16([]byte(head)) != nil || ContainerOf([]byte(head)) != None {
			t.Errorf("%q is %q, or not plain", head, got)
		}
	}
}
