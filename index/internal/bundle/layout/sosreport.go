package layout

// sosreport is what `sos report` collects from one node: copies of its files, and the output of commands.
var sosreport = []rule{
	is(`sos_commands/(host|general)/hostname`, Hostname),
	is(`sos_commands/(date|general)/date`, Date),
	is(`sos_commands/(date|general)/date_--utc`, UTCDate),
	is(`sos_commands/(date|systemd)/timedatectl`, Zone),
	is(`etc/(localtime|timezone)`, Zone),

	is(`sos_commands/*/journalctl_*--unit_{component}(.service)?(_--*)?`, Log),
	logOf("journal", `sos_commands/*/journalctl_--no-pager*`),
	logOf("kernel", `sos_commands/kernel/dmesg`),
	skip(`sos_commands/kernel/dmesg_*`, "another view of dmesg"),
	logOf("container", `sos_commands/crio/containers/logs/crictl_logs_-t_{id}`),
	is(`sos_commands/crio/containers/crictl_inspect_{id}`, Inspection),
	fetched(`podlogs/*/*--namespace_{namespace}_logs_{pod}_-c_{container}`),
	fetched(`podlogs/*--namespace_{namespace}_logs_{pod}`),
	fetched(`podlogs/*_logs_--namespace_{namespace}_{pod}(_-p|_--previous)?`),
	is(`sos_strings/*/*journalctl_*--unit_{component}(.service)?(_--*)?.tailed`, Log),
	logOf("journal", `sos_strings/*/*journalctl_*.tailed`),
	is(`sos_strings/*/var.log.pods.{namespace}_{pod}_{uid}.{container}.\d+.log*.tailed`, Log),
	is(`sos_strings/*/var.log.{component}(.log)?.tailed`, Log),
	is(`(sos_commands|sos_strings)/**`, Output),

	skip(`crio-goroutine-stacks*.log`, "a dump of goroutines that the collector asked for"),
	skip(`(sos_logs|sos_reports)/**`, "the collector's own report"),
	skip(`sosreport-*/(proc|sys|dev|boot|lib|usr)/**`, "a system file"),
	is(`sosreport-*/run/**`, Output),
	skip(`version.txt`, "a version listing"),

	// The same where the top folder has been renamed. One name alone could be a namespace's or the user's own.
	skip(`proc/(sys|net|irq|fs|self|\d+)/**`, "a system file"),
	skip(`sys/(class|devices|firmware|fs|kernel|module)/**`, "a system file"),
	is(`usr/(lib|lib64|libexec|share)/**`, Output),
	is(`etc/**`, Output),
}
