import type { GatewayOptions } from "../gateway/edge-settings";
import { formatEndpoint } from "../gateway/ports";
import { BATCHES, kafkaTopic } from "../log/log";
import type { Deployment } from "./deployment";

/** What the deployment's gateways are told. */
export function gatewayOptions({ redis, kafka, settings }: Deployment): GatewayOptions {
  const { gatewayName, mostConnections, bufferMegabytes, decisionMegabytes, counterMegabytes } = settings;
  return {
    redis,
    kafka: kafka && {
      brokers: kafka.nodes.map(formatEndpoint),
      topic: kafkaTopic(kafka.prefix, BATCHES),
      tls: kafka.tls,
      sasl: kafka.username
        ? { mechanism: kafka.mechanism, username: kafka.username, password: kafka.password }
        : undefined,
    },
    name: gatewayName,
    mostConnections,
    bufferBytes: bufferMegabytes && bufferMegabytes * 2 ** 20,
    decisionMegabytes,
    counterMegabytes,
  };
}
