pub(super) fn prune(_: &dom_query::Document) {}
