-- Makes wrk post the file that REVIEW names.
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = assert(io.open(os.getenv("REVIEW"))):read("*a")

function done(summary, latency)
  local e = summary.errors
  io.write(string.format("result %.0f %.2f %d\n", summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000, e.connect + e.read + e.write + e.status + e.timeout))
end
