// What the studio uses of Mediabunny. internal/tools/site bundles it under the same name.

export { BufferTarget, EncodedAudioPacketSource, EncodedPacket, EncodedVideoPacketSource, Mp4OutputFormat, Output, WebMOutputFormat } from "mediabunny";
