/** The ways in which logs write the time. */

const CLOCK = String.raw`\d\d:\d\d:\d\d`;
const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";

export const TIMESTAMP = new RegExp([
  // ISO 8601, and the same with the day or the month first
  String.raw`\d{2,4}[-/.]\d\d[-/.]\d{2,4}[T ]${CLOCK}`,
  // Web servers
  String.raw`\d\d[-/ ]${MONTH}[-/ ]\d{4}[: ]${CLOCK}`,
  // syslog
  String.raw`${MONTH} [ \d]?\d,?(?: \d{4})? ${CLOCK}`,
  // Android, glog, and a bare time of day
  String.raw`(?:\d\d-?\d\d )?${CLOCK}`,
].join("|"));
