//! Draws score and speed-up against threads, with a line for each report. The axes are logarithmic, so that
//! a laptop can be seen beside a server.

use super::report::{BenchReport, Measurement};
use super::view::{names, version_warning};
use plotters::coord::{Shift, combinators::WithKeyPoints};
use plotters::prelude::*;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [u32; 7] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000];
const IDEAL: RGBColor = RGBColor(0x99, 0x99, 0x99);
const FONT: (&str, u32) = ("sans-serif", 16);
const CHARTS_HEIGHT: u32 = 460;
const LEGEND_LINE: u32 = 24;

fn colours() -> impl Iterator<Item = RGBColor> {
    COLOURS.into_iter().cycle().map(u32::to_be_bytes).map(|[_, red, green, blue]| RGBColor(red, green, blue))
}

/// The plot of one or more reports of one workload, as SVG.
pub(crate) fn plot(reports: &[BenchReport]) -> Drawn<String> {
    let mut svg = String::new();
    let height = CHARTS_HEIGHT + LEGEND_LINE * (reports.len() as u32 + 3);
    let page = SVGBackend::with_string(&mut svg, (1000, height)).into_drawing_area();
    page.fill(&WHITE)?;
    let (charts, below) = page.split_vertically(CHARTS_HEIGHT);
    let workload = &reports[0].workload;
    let title = one_line(&format!("nqueens bench: {}, version {}", workload.name, workload.version));
    let halves = charts.margin(14, 10, 10, 10).titled(&title, ("sans-serif", 22))?.split_evenly((1, 2));
    halves.iter().zip([false, true]).try_for_each(|(half, is_speedup)| chart(half, reports, is_speedup))?;
    legend(&below, reports)?;
    page.present()?;
    drop((page, charts, below, halves));
    Ok(svg)
}

fn chart(area: &Area, reports: &[BenchReport], is_speedup: bool) -> Drawn {
    let title = if is_speedup { "speed-up over one thread" } else { "score: millions of solutions a second" };
    let figure = |row: &Measurement| if is_speedup { row.speedup } else { row.score };
    let rows = || reports.iter().flat_map(|report| &report.results);
    let right = rows().map(|row| row.threads).fold(2, usize::max) as f64;
    let ideal = [1.0, right].into_iter().filter(|_| is_speedup);
    let (bottom, top) = (rows().map(figure).chain(ideal.clone()))
        .fold((f64::MAX, 0.0_f64), |(bottom, top), value| (bottom.min(value), top.max(value)));
    let mut chart = ChartBuilder::on(area)
        .margin(12)
        .x_label_area_size(48)
        .y_label_area_size(80)
        .build_cartesian_2d(axis(1.0, right, true), axis(bottom, top, is_speedup))?;
    chart
        .configure_mesh()
        .bold_line_style(BLACK.mix(0.1))
        .x_label_formatter(&f64::to_string)
        .y_label_formatter(&f64::to_string)
        .x_desc("threads")
        .y_desc(title)
        .label_style(FONT)
        .draw()?;
    chart.draw_series(LineSeries::new(ideal.map(|threads| (threads, threads)), IDEAL.stroke_width(2)))?;
    for (report, colour) in reports.iter().zip(colours()) {
        let points = report.results.iter().map(|row| (row.threads as f64, figure(row)));
        chart.draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(4))?;
    }
    Ok(())
}

/// An axis that has a mark at or beyond each end. The marks are powers of two, or else 1, 2, 5, 10 and so on.
fn axis(low: f64, high: f64, by_doubling: bool) -> WithKeyPoints<LogCoord<f64>> {
    let decimal = (-12..=15).flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}").parse()));
    let doubling = (-40..=50).map(|power| 2_f64.powi(power));
    let marks: Vec<f64> = if by_doubling { doubling.collect() } else { decimal.flatten().collect() };
    // A speed-up of 2.01 is no reason to draw as far as 4.
    let first = marks.iter().rposition(|&mark| mark <= 1.1 * low).unwrap_or(0);
    let last = marks.iter().position(|&mark| 1.1 * mark >= high).unwrap_or(marks.len() - 1).max(first);
    (marks[first] / 1.15..marks[last] * 1.15).log_scale().with_key_points(marks[first..=last].to_vec())
}

fn legend(area: &Area, reports: &[BenchReport]) -> Drawn {
    let names = (names(reports).into_iter().zip(reports))
        .map(|(name, report)| format!("{name}; cores: {}", report.machine.cores()));
    let below_the_names = (40, LEGEND_LINE as i32 * (reports.len() as i32 + 1));
    if let Some(warning) = version_warning(reports) {
        area.draw(&Text::new(one_line(&warning), below_the_names, FONT))?;
    }
    let entries = names.zip(colours()).chain([("ideal speed-up".to_owned(), IDEAL)]);
    for ((name, colour), top) in entries.zip((0..).step_by(LEGEND_LINE as usize)) {
        area.draw(&PathElement::new([(40, top + 7), (70, top + 7)], colour.stroke_width(3)))?;
        area.draw(&Text::new(one_line(&name), (80, top), FONT))?;
    }
    Ok(())
}

/// As much of some text from outside as fits across the page.
fn one_line(text: &str) -> String {
    const WIDTH: usize = 130;
    let text = crate::output::printable(text);
    text.char_indices().nth(WIDTH).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
