package layout

// insights is the archive that OpenShift's Insights operator uploads. Its logs are excerpts.
var insights = []rule{
	fetched(`config/pod/{namespace}/logs/{pod}/{container}_(current|previous).log`),
	fetched(`config/pod/{namespace}/logs/{pod}/(errors.log|messages.log)`),
	fetched(`config/pod/{namespace}/{pod}/errors.log`),
	fetched(`namespaces/{namespace}/pods/{pod}/containers/{container}/(logs|logs-previous)/*`),
	logOf("journal", `config/node/logs/{node}.log`),
	logOf("virt-launcher", `aggregated/virt-launcher/logs/*`),
	is(`events/*.json`, Events),
	skip(`insights-operator/*.json`, "the collector's own report"),
	skip(`config/metrics`, "a sample of metrics"),
}
