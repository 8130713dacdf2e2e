export { freePort } from "../../../backend/gateway/ports";
export { tempFolder } from "./folder";
export { send } from "./http";
export type { Reply } from "./http";
export { startNginx } from "./nginx";
export type { TestNginx } from "./nginx";
export { startRedis } from "./redis";
export type { TestRedis } from "./redis";
export { waitFor } from "./wait";
