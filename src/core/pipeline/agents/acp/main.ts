/** The protocol's SDK is a bundle of its own, which only a runner with such an agent loads. */

export { client, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
