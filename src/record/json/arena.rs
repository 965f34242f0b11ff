//! A replay from Board Game Arena: a list of packets, each with a list of events.

use serde::Deserialize;

use super::{JsonField, parse};
use crate::record::arena::{SITE, concede, name_players};
use crate::record::{Cause, Ending, Fault, Record};
use crate::text::{quoted, trimmed};

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Packet<'a> {
    table_id: JsonField<'a>,
    time: JsonField<'a>,
    data: JsonField<'a>,
}

pub(super) fn is_replay(text: &str) -> bool {
    text.starts_with('[') && text.contains(r#""tokenPlayed""#)
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let packets: Vec<Packet> = parse(text)?;
    read_header(&packets, text, record)?;
    let events = packets.iter().flat_map(|packet| packet.data.items().unwrap_or_default());
    let mut movers = Vec::new();
    let mut conceded = None;
    for event in events {
        let kind = event.get("type");
        let args = event.get("args");
        match kind.raw() {
            "tokenPlayed" => {
                let notation = args.get("notation").or(kind);
                let written = notation.text();
                record
                    .push_text(trimmed(&written).trim_matches(['[', ']']), notation.span(text))?;
                movers.push(args.get("player_name").text());
            }
            "acceptDraw" => record.state_ending(Ending::Agreement, kind.span(text)),
            "playerConcedeGame" => {
                conceded = Some((args.get("player_name").text(), kind.span(text)))
            }
            _ => {}
        }
    }
    name_players(&movers.iter().map(|name| &**name).collect::<Vec<_>>(), record);
    if let Some((name, span)) = conceded {
        concede(&name, span, record);
    }
    if record.plies.is_empty() {
        let message = "this replay from Board Game Arena has no move of Hive";
        return Err(Fault::new(Cause::NotARecord, message).at(0..0));
    }
    Ok(())
}

fn read_header(packets: &[Packet], text: &str, record: &mut Record) -> Result<(), Fault> {
    record.omits_passes = true;
    record.header.site = SITE.into();
    let mut tables = packets.iter().map(|packet| packet.table_id).filter(|id| id.is_present());
    if let Some(table) = tables.next() {
        if let Some(other) = tables.find(|other| other.raw() != table.raw()) {
            let table = quoted(table.raw());
            let second = quoted(other.raw());
            let message = format!("the replay mixes the tables {table} and {second}");
            return Err(other.fault(message, text));
        }
        table.read_as_tag("GameId", text, record);
    }
    let seconds = packets.iter().find_map(|packet| packet.time.integer());
    if let Some(start) = seconds.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok()) {
        record.set_tag("Date", &start.to_string(), 0..0);
    }
    Ok(())
}
