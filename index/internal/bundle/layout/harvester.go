package layout

// harvester is the support bundle of Harvester and Longhorn. Each node's own logs are in nodes/NAME.zip.
var harvester = []rule{
	is(`*supportbundle_*/logs/{namespace}/{pod}/{container}.log(.1)?`, Log),
}
