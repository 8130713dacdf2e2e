import { readFileSync } from "node:fs";
import type { MysqlPool } from "kysely";
import { MysqlDialect } from "kysely";
import { createPool } from "mysql2";
import type { MysqlAddress } from "../deployment/connections";

export function mysqlDialect({ nodes, username, password, database, tls }: MysqlAddress): MysqlDialect {
  const pool = createPool({
    ...nodes[0],
    user: username,
    password,
    database,
    ssl: tls && { ca: tls.caFile && readFileSync(tls.caFile), verifyIdentity: true },
    charset: "utf8mb4_bin",
    decimalNumbers: true,
    connectionLimit: 4,
    connectTimeout: 3000,
    keepAliveInitialDelay: 5000,
  });
  return new MysqlDialect({ pool: pool as unknown as MysqlPool });
}
