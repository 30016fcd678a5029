-- The health of a LoadJob, for Argo CD.
local status = obj.status
if status == nil or status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this generation." }
end

local holds = {}
for _, condition in ipairs(status.conditions or {}) do
  holds[condition.type] = condition.status == "True"
end

local health = "Progressing"
if status.phase == "Suspended" then
  health = "Suspended"
elseif holds.Stalled then
  health = "Degraded"
elseif holds.Ready then
  health = "Healthy"
end
return { status = health, message = status.message }
