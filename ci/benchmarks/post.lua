-- Makes wrk post the files that its arguments name, in turn.
local requests = {}
local sent = 0

function init(files)
  for i, file in ipairs(files) do
    requests[i] = wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, assert(io.open(file)):read("*a"))
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary, latency)
  local e = summary.errors
  io.write(string.format("result %.0f %.2f %d\n", summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000, e.connect + e.read + e.write + e.status + e.timeout))
end
