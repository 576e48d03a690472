package layout

// sosreport is what `sos report` collects from one node: copies of its files, and the output of commands.
var sosreport = []rule{
	is(`sos_commands/(host|general)/hostname`, Hostname),
	is(`sos_commands/(date|general)/date`, Date),
	is(`sos_commands/(date|systemd)/timedatectl`, Zone),
	is(`etc/(localtime|timezone)`, Zone),

	is(`sos_commands/*/journalctl_*--unit_{component}(.service)?(_--*)?`, Log),
	logOf("journal", `sos_commands/*/journalctl_--no-pager*`),
	logOf("kernel", `sos_commands/kernel/dmesg`),
	skip(`sos_commands/kernel/dmesg_*`, "another view of dmesg"),
	is(`sos_commands/crio/containers/logs/crictl_logs_-t_{id}`, Log),
	is(`sos_commands/crio/containers/crictl_inspect_{id}`, Inspection),
	is(`sos_strings/*/*journalctl_*--unit_{component}(.service)?(_--*)?.tailed`, Log),
	logOf("journal", `sos_strings/*/*journalctl_*.tailed`),
	is(`sos_strings/*/var.log.pods.{namespace}_{pod}_{uid}.{container}.\d+.log*.tailed`, Log),
	is(`sos_strings/*/var.log.{component}(.log)?.tailed`, Log),
	is(`(sos_commands|sos_strings)/**`, Output),

	skip(`crio-goroutine-stacks*.log`, "a dump of goroutines that the collector asked for"),
	skip(`(sos_logs|sos_reports)/**`, "the collector's own report"),
	skip(`sosreport-*/(proc|sys|dev|boot|lib|usr)/**`, "a system file"),
	is(`sosreport-*/(etc|run)/**`, Output),
}
