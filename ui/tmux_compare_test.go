package ui

import "testing"

const wholeMustGather = "must-gather-ocp418-whole.tar.gz"

func TestJourneyToEtcdsSlowestRequest(t *testing.T) {
	onDemoAndReal(t, wholeMustGather, func(t *testing.T, bundle string, _ bool) {
		p := inTmux(t, 80, 24, bundle).press("c e t c d Enter").sees(`component:etcd`).press("F").sees(`1 of \d+ fields`)
		p.press("/ t o o k Enter").sees(`▶.* took #`).press("Enter").sees(`p50 .* p99 .* max `, `▶ master-\d`)
		p.press("+ >").sees(`field\.took:\*`, `(?m)^▶.* [IW] +[\d.]+m?s `).quit(16)
	})
}

func TestJourneyToWhatOnlyOneMasterSaid(t *testing.T) {
	onDemoAndReal(t, wholeMustGather, func(t *testing.T, bundle string, _ bool) {
		p := inTmux(t, 80, 24, bundle)
		p.tmux("send-keys", "f", `node:master-* "Failed to update lease"`, "Enter")
		p.sees(` of [\d,]+`).press("Z v d").sees(threeMasters, `│E ×\d+ Failed to`, `│  (connection refused|request canceled|context deadline)`)
		p.press("U D").sees(`Among 3 master nodes`, `only on master-\d`).quit(5)
	})
}

func TestJourneyToAShiftedClock(t *testing.T) {
	p := inTmux(t, 80, 24, smallBundle(t)).press("v ~").sees(`shift master-1=`)
	p.press("+ 2 s Enter").sees(`shifted master-1=\+2s`, `(?s)10:00:01\.000 │.*▶ 10:00:02\.000 │░ +│I Booting`).quit(6)
}
