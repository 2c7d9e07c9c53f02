//! What is shown of benchmark reports: one in full, or several side by side.

use super::machine::{Fact, Machine};
use super::report::{BenchReport, Identity, Measurement};
use crate::output::units::{percent, plural, time};
use crate::output::{Block, Printable, Table};
use itertools::Itertools;
use serde_json::{Value, json};

const UNIT: &str = "The score is millions of solutions a second. Every count matched the published value.";

/// The reports, of which there is at least one, are of one workload.
impl Printable for &[BenchReport] {
    fn blocks(&self) -> Vec<Block> {
        if let [report] = self { in_full(report) } else { side_by_side(self) }
    }

    /// Every row says what was measured, so that the files of several machines can be joined.
    fn table(&self) -> Table {
        let rows = || self.iter().flat_map(|report| report.results.iter().map(move |row| (report, row)));
        let compared = rows().any(|(_, row)| row.baseline.is_some());
        let uncompared = json!({"seconds": null, "change": null, "exceeds_noise": null});
        let keys = ["threads", "seconds", "samples", "spread", "score", "speedup", "efficiency"];
        let with = |table: Table, key| table.data(key, rows().map(|(_, row)| json!(row)[key].take()));
        let baseline = |(_, row): (_, &Measurement)| row.baseline.map_or(uncompared.clone(), |it| json!(it));
        let table = keys.into_iter().fold(Table::default(), with);
        let table = table.data("baseline", rows().filter(|_| compared).map(baseline));
        let with = |table: Table, key| table.data(key, rows().map(|(report, _)| json!(report)[key].take()));
        ["workload", "machine", "command", "conditions"].into_iter().fold(table, with)
    }

    fn document(&self) -> Value {
        let document = |report: &BenchReport| {
            let mut document = json!(report);
            document["single_thread_score"] = json!(report.row(1).map(|row| row.score));
            document["all_thread_score"] = json!(report.all_threads().map(|row| row.score));
            document
        };
        let several = || json!({"reports": self.iter().map(document).collect::<Value>()});
        if let [report] = self { document(report) } else { several() }
    }

    /// Each report's all-thread score, on a line that is empty if it has none.
    fn bare(&self, _: bool) -> Vec<String> {
        self.iter().map(|report| report.all_threads().map(score).unwrap_or_default()).collect()
    }
}

fn score(row: &Measurement) -> String {
    format!("{:.2}", row.score)
}

fn speedup(row: &Measurement) -> String {
    format!("{:.2}", row.speedup)
}

fn facts(report: &BenchReport) -> Vec<Fact> {
    let Identity { name, version, signature, .. } = &report.workload;
    let mut facts = report.machine.facts([]);
    facts.push(("workload", format!("{name}, version {version}, signature {signature}")));
    facts.push(("command", report.command.clone()));
    facts.extend(report.baseline_cpu.clone().map(|cpu| ("baseline", cpu)));
    facts.extend(report.conditions.facts());
    facts
}

/// Reasons to doubt a report, as sentences.
fn doubts(report: &BenchReport) -> impl Iterator<Item = String> {
    let noisy = report.results.iter().any(Measurement::is_noisy);
    let doubts = [
        noisy.then(|| "A spread above 5% means that the runs disagree too much to trust.".to_owned()),
        report.load_warning().map(|warning| format!("The machine was not idle: {warning}.")),
        report.speedup_warning().map(|warning| format!("The rows disagree: {warning}.")),
        report.interrupted.then(|| "Interrupted: these are the rows that finished.".to_owned()),
    ];
    doubts.into_iter().flatten()
}

fn in_full(report: &BenchReport) -> Vec<Block> {
    let rows = || report.results.iter();
    let compared = report.baseline_cpu.is_some() || rows().any(|row| row.baseline.is_some());
    let comparison =
        |row: &Measurement| row.baseline.map_or("not in the baseline".into(), |it| it.to_string());
    let table = Table::default().shown("threads", rows().map(|row| row.threads));
    let table = table.shown("median", rows().map(|row| time(row.seconds))).width(9);
    let table = table.shown("spread", rows().map(|row| percent(row.spread)));
    let table = table.shown("score", rows().map(score)).width(9).shown("speed-up", rows().map(speedup));
    let table = table.shown("efficiency", rows().map(|row| percent(row.efficiency)));
    let table = table.shown("against the baseline", rows().filter(|_| compared).map(comparison));
    let all = report.all_threads().map(|row| format!("{} on {}", score(row), plural(row.threads, "thread")));
    let [one, all] = [report.row(1).map(score), all].map(|score| score.unwrap_or("not measured".to_owned()));
    let headlines = vec![format!("Single-thread score: {one}"), format!("All-thread score:    {all}")];
    let notes = std::iter::once(UNIT.to_owned()).chain(doubts(report)).collect();
    let table = Block::Table(table.width(0).left());
    vec![Block::Facts(facts(report)), table, Block::Lines(notes), Block::List(headlines)]
}

/// A name for each report: its CPU, and whatever else is needed to tell it from the others.
pub(super) fn names(reports: &[BenchReport]) -> Vec<String> {
    let details: [fn(&Machine) -> String; 3] = [
        |machine| plural(machine.logical_cores, "CPU"),
        |machine| machine.simd.clone(),
        |machine| format!("nqueens {}", machine.version),
    ];
    let name = |BenchReport { machine, .. }: &BenchReport| {
        let namesakes = reports.iter().map(|other| &other.machine).filter(|other| other.cpu == machine.cpu);
        let telling = details.iter().filter(|detail| !namesakes.clone().map(detail).all_equal());
        telling.fold(machine.cpu.clone(), |name, detail| format!("{name}, {}", detail(machine)))
    };
    let uses = reports.iter().map(name).counts();
    let numbered = |(name, at)| if uses[&name] == 1 { name } else { format!("{name}, report {at}") };
    reports.iter().map(name).zip(1..).map(numbered).collect()
}

pub(super) fn version_warning(reports: &[BenchReport]) -> Option<String> {
    let versions = reports.iter().map(|report| &report.machine.version).sorted().dedup().collect_vec();
    let cause = format!("The versions of nqueens differ ({})", versions.iter().join(", "));
    (versions.len() > 1).then(|| cause + ", so a difference in score may be the program's.")
}

fn side_by_side(reports: &[BenchReport]) -> Vec<Block> {
    let names = names(reports);
    let headline = |table: Table, title: &str, row: fn(&BenchReport) -> Option<&Measurement>| {
        let ratio = |report| Some(format!("{:.2}x", row(report)?.score / row(&reports[0])?.score));
        let scores = reports.iter().map(|report| row(report).map(score));
        table.shown(title, scores).shown("against the first", reports.iter().map(ratio))
    };
    let headlines = Table::default().shown("CPU", names.clone()).left();
    let headlines = headline(headlines, "single-thread score", |report| report.row(1));
    let headlines = headline(headlines, "all-thread score", BenchReport::all_threads);
    let headlines = headlines.shown("threads", reports.iter().map(|it| Some(it.all_threads()?.threads)));
    let notes = std::iter::once(UNIT.to_owned()).chain(version_warning(reports)).collect();
    let mut blocks = vec![Block::Table(headlines), Block::Lines(notes)];

    let threads = reports.iter().flat_map(|report| &report.results).map(|row| row.threads).sorted().dedup();
    for (title, figure) in ["Score:", "Speed-up over one thread:"].into_iter().zip([score, speedup]) {
        let mut table = Table::default().shown("threads", threads.clone());
        for (name, report) in names.iter().zip(reports) {
            table = table.shown(name, threads.clone().map(|threads| report.row(threads).map(figure)));
        }
        blocks.extend([Block::Lines(vec![title.to_owned()]), Block::Table(table)]);
    }
    for (name, report) in names.iter().zip(reports) {
        let facts = facts(report).into_iter().chain(doubts(report).map(|doubt| ("note", doubt)));
        blocks.extend([Block::Lines(vec![format!("{name}:")]), Block::Facts(facts.collect())]);
    }
    blocks
}
