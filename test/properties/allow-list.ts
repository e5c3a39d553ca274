/*
 * The fields whose text, or a part of it, may be in a report made with no flags. Before adding one, ask
 * whether it can hold a prompt, an answer, page or file text, typed text or the output of a call that worked.
 */
const fields = (list) => list.trim().split(/\s+/);

export const ALLOWED = {
  // Of the text of an MCP result, only what an error says.
  agbrowse: fields(`
    axHash command domHash error error.traceId errorEnvelope.errorCode errorEnvelope.evidence.errorCode
    errorEnvelope.evidence.intentId errorEnvelope.evidence.origin errorEnvelope.message
    errorEnvelope.retryHint errorEnvelope.ruleId errorEnvelope.selectorsTried errorEnvelope.stage
    events.command events.kind events.outcome events.target gitCommit modelAlias params.arguments.provider
    params.arguments.ref params.arguments.snapshotId params.clientInfo.name params.name provider
    refs.@e1.role refs.@e2.role refs.@e3.role regressions.metric result.content.text result.serverInfo.name
    result.serverInfo.version result.structuredContent.axHash result.structuredContent.domHash
    result.structuredContent.provider result.structuredContent.refs.@e1.role
    result.structuredContent.refs.@e2.role result.structuredContent.snapshotId
    result.structuredContent.status results.errors.errorCode results.errors.evidence.requiredIntents
    results.errors.message results.errors.stage results.fixturePath results.fixtureSha256
    results.probes.composer.fill.error results.probes.composer.fill.refId
    results.probes.composer.fill.selector results.probes.composer.fill.status
    results.probes.copy.click.refId results.probes.copy.click.selector results.probes.copy.click.status
    results.probes.send.click.error results.probes.send.click.refId results.probes.send.click.selector
    results.probes.send.click.status results.probes.upload.open.refId results.probes.upload.open.selector
    results.probes.upload.open.status results.provider results.snapshotId results.status results.variant
    retryHint sessions.lastDomHash sessions.lastError.errorCode sessions.status sessions.trace.action
    sessions.trace.attempts.selector sessions.trace.attempts.source
    sessions.trace.attempts.validation.reason sessions.trace.intentId sessions.trace.resolutionSource
    sessions.trace.status sessions.trace.target.selector sessions.vendor snapshotId status steps.action
    steps.attempts.ref steps.attempts.selector steps.attempts.source steps.attempts.validation.reason
    steps.error.reason steps.intentId steps.resolutionSource steps.status steps.target.ref
    steps.target.resolution steps.target.role steps.target.selector steps.type traceId type urlOrigin
    usedFallbacks
  `),
  // Of a command, only its programs; of text and content, only what an error says.
  'claude-code': fields(`
    agentId attachment.content.type attachment.files.path attachment.files.type attachment.path
    compactMetadata.trigger message.content.content message.content.input.command
    message.content.input.file_path message.content.input.subagent_type message.content.name
    message.content.text message.model permissionDecision.ruleSource permissionDecision.source subtype
    toolDenialKind version
  `),
  // Of an output, only what a failure says.
  codex: fields(`
    payload.approval_policy payload.cli_version payload.error.codex_error_info payload.error.message
    payload.model payload.name payload.originator payload.output payload.reason payload.sandbox_policy.type
    payload.type
  `),
  context: fields(`
    data.alternatives.availability data.alternatives.id data.alternatives.node data.alternatives.reasonCode
    data.argv data.command data.current.node data.current.reasonCode data.current.revision
    data.current.status data.effect data.error data.executor data.graph.graph data.graph.provider data.node
    data.operation data.previous.node data.previous.reasonCode data.previous.revision data.previous.status
    data.reason_code data.receipt.stderr.sha256 data.receipt.stderr.tail data.receipt.stdout.sha256
    data.resources.label data.resources.required data.resources.state data.revision
    data.selected_route.availability data.selected_route.command data.selected_route.id
    data.selected_route.node data.selected_route.reasonCode data.source data.state data.stop.message
    data.stop.node data.stop.reasonCode invocation_id kind trace_id
  `),
  governed: fields(`
    envelope.spanId payload.actor.extensionName payload.actor.id payload.actor.type payload.boundKind
    payload.capability payload.egress payload.error.code payload.error.message payload.finishReason
    payload.gateId payload.metric payload.origin.id payload.origin.kind payload.output.modelId
    payload.output.reason payload.output.stages.reason payload.policyDecision.argsBinding
    payload.policyDecision.policyRule.digest payload.policyDecision.policyRule.effect
    payload.policyDecision.policyRule.reason payload.policyDecision.policyRule.template
    payload.request.action payload.request.id payload.request.risk payload.runId payload.scope
    payload.spanId payload.stages.id payload.stages.kind payload.stages.status payload.stance
    payload.version payload.workspace
  `),
  otlp: fields(`
    resourceSpans.resource.attributes.service.name.stringValue
    resourceSpans.resource.attributes.service.version.stringValue
    resourceSpans.scopeSpans.spans.attributes.gen_ai.agent.name.stringValue
    resourceSpans.scopeSpans.spans.attributes.gen_ai.operation.name.stringValue
    resourceSpans.scopeSpans.spans.attributes.gen_ai.provider.name.stringValue
    resourceSpans.scopeSpans.spans.attributes.gen_ai.request.model.stringValue
    resourceSpans.scopeSpans.spans.attributes.gen_ai.tool.name.stringValue
    resourceSpans.scopeSpans.spans.attributes.llm.model_name.stringValue
    resourceSpans.scopeSpans.spans.attributes.openinference.span.kind.stringValue
    resourceSpans.scopeSpans.spans.events.attributes.exception.message.stringValue
    resourceSpans.scopeSpans.spans.events.attributes.exception.type.stringValue
    resourceSpans.scopeSpans.spans.name resourceSpans.scopeSpans.spans.spanId
    resourceSpans.scopeSpans.spans.status.message resourceSpans.scopeSpans.spans.traceId
  `),
};
