//! The grammar of a phrase. Alternatives are tried in order, and the first that fits is taken. `a ** b` is any
//! number of `a` with `b` between them, `&a` and `!a` look ahead, and `![_]` is the end.

use super::*;
use peg::RuleResult::{Failed, Matched};

peg::parser! { pub(super) grammar phrase(purpose: Purpose, steps: &std::cell::Cell<usize>) for str {
    pub rule items() -> Vec<Item>
        = _ ("# " / "%") (symbol() / " ")* alphanumeric() [_]* { vec![Item::Words] }
        / _ serial() one:columns()? gap()? ![_] { [Item::Heading].into_iter().chain(one).collect() }
        / _ serial()? all:(item() ** (gap()? &[_])) gap()? step() { all }
    rule columns() -> Item = one:item() {? matches!(one, Item::Places(List, _)).then_some(one).ok_or("a list") }

    rule item() -> Item
        = quick()
        / text:$(misleading()) { Item::Unreadable(text.to_owned()) }
        / time() { Item::Ornament }
        / enclosed() / one:placement() quote()? { one }
        / label() / comment() { Item::Words }
        / ("None" / "null") &[',' | ']'] { Item::Places(List, Vec::new()) }
        / ("[]" / opening() / quote() / gap() / "}") { Item::Ornament }
        / closing() { Item::End }
        / text:$(prose()) { Item::other(text) }

    /// Short cuts to what large files are made of.
    rule quick() -> Item
        = #{|text, at| plain_list(&text[at..]).map_or(Failed, |(item, length)| Matched(at + length, item))}
        / "[" all:(opening() a:small() "," _ b:small() closing() { (a, b) }) **<4,> gap() "]" { Item::Places(Pairs, all) }
        / "[" &opening() { Item::Ornament }
        / quote() row:spelled(".Q") quote() { row }

    /// A letter after `[]` makes it a type, as in `[]int`, and `[.][Q]` has a square in each bracket.
    rule enclosed() -> Item
        = "[" _ "]" !(letter() / "[" / _ "]") { Item::Places(Nothing, Vec::new()) }
        / (opening() _ closing() !(letter() / "[") / "''") { Item::Places(List, Vec::new()) }
        / "[" _ only:number() ","? _ "]" !"[" { Item::Places(List, vec![(0, only)]) }
        / !("[" cell() "]" _ "[") opening() _ one:placement() gap()? closing() { one }

    rule placement() -> Item
        = all:(long_digits() **<2,> ((gap() / quote())+)) &pause() { Item::Places(Digits, all) }    // 2413 3142
        / all:pairs() &pause() { Item::Places(Pairs, all) }                                         // 0,1 1,3
        / all:list() &pause() {? Item::list((0..).zip(all).collect()).ok_or("a list") }             // 2 4 1 3
        / !(['0' | '1']*<4,> !digit()) one:lone() { Item::Places(Digits, vec![one]) }               // 2413
        / all:(square() ++ ((gap() / quote() / bar())+)) &pause() { Item::Places(Squares, all) }    // b4 d3
        / fen()                                                                                     // 1Q2/3Q
        / row:spelled("01Qx") &stop() { row }                                                       // 0100
        / row:spelled(".Q") &(" "+ ['.' | 'Q']*<4>) { row }                                         // .Q.. ...Q
        / cells:row() {? Row::of(cells, Diagram, purpose).ok_or("a row") }                          // . Q . .

    /// A list has one kind of separator.
    rule list() -> Vec<i64> = (bar() _)? all:numbers() (_ bar())? { all }
    rule numbers() -> Vec<i64>
        = number() **<2,> (step() blank()+) / number() **<2,> (_ "," _) / number() **<2,> (_ ";" _)
        / number() **<2,> (_ bar() _) / number() **<2,> (quote() "," _ quote()) / number() **<2,> ("]" _ "[")
    /// Programs may show a number's type, as in `np.int64(3)`, or print it as a decimal or a truth value.
    rule number() -> i64
        = decimal() / (alphanumeric() / ".")*<2,12> "(" typed:decimal() ")" { typed }
        / ("True" / "true" / "TRUE") { 1 } / ("False" / "false" / "FALSE") { 0 }
        / ("None" / "null" / "nil" / "undefined" / "nan" / "NaN") { UNFILLED }
    rule decimal() -> i64
        = text:$("-"? digit()*<1,12> !digit() ("." digit()*)? ("e+0" ['0'..='6'])?)
            {? text.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i64).ok_or("a number") }
    /// How many digits a number has, and its value.
    rule digits() -> Queen = all:&($("-"? digit()+)) value:decimal() { (all.len() as i64, value) }
    rule small() -> i64 = digits:$(digit()*<1,2>) {? digits.parse().or(Err("a number")) }
    rule lone() -> Queen = one:digits() !([',' | ';' | '\t']*<2>) &pause() { one }
    rule long_digits() -> Queen = &(digit()*<4>) !(['0' | '1']+ !digit()) one:digits() { one }

    rule pairs() -> Vec<Queen>
        = pair(<",">) **<2,> (","? " "+) / pair(<"/" / "-">) **<2,> gap()
        / (quote()? one:(pair(<quote()? _ assignment() _>) / worded_pair()) { one }) ++ gap()
    rule pair(link: rule<()>) -> Queen = &digit() row:number() link() column:number() { (row, column) }
    /// `row 0, column 1` or `q[0] = 1`.
    rule worded_pair() -> Queen
        = word(regex!("(?i)^row$")) glue() one:pair(<glue() word(regex!("(?i)^col")) glue()>) { one }
        / word(regex!("(?i)^(row|queen|col.*|.)$")) [' ' | '_' | '[']? one:pair(<"]"? quote()? _ assignment() _>) { one }
    rule glue() = (quote() / assignment() / gap())*

    /// The rank and the file of `b4`, or of `Qb4` as chess players write it.
    rule square() -> Queen
        = ("Q" &letter())? name:$("a" ['a'..='z'] digit()+ / letter() digit()+)
            {? name.parse().map(|it: Square| (it.rank().into(), it.file().into())).or(Err("a square")) }
    rule fen() -> Item
        = all:$(rank() **<2,> "/") (" " ['w' | 'b'] (digit() / "-" / " ")+)? &stop()
            {? Item::fen(all, purpose).ok_or("FEN") }
    rule rank() = (digit()*<1,2> !digit() / ['Q' | 'q' | 'x' | '#' | '.'])+

    rule spelled(marks: &str) -> Item
        = cells:(c:[c if marks.chars().contains(&c)] { Cell::Symbol(c) })*<3,>
            {? Row::of(cells, if marks == ".Q" { Diagram } else { Digits }, purpose).ok_or("a row") }
    /// Between two delimiters is at most one cell, and between two bars any number.
    rule row() -> Vec<Cell>
        = delimited(',') / delimited(';') / delimited('\t')
        / first:(barred() / cell() ++ _) more:barred()* (_ bar())? &stop() { [first, more.concat()].concat() }
    rule barred() -> Vec<Cell> = _ bar() _ all:(cell() ++ _ / &bar() { vec![EMPTY] }) { all }
    rule delimited(mark: char) -> Vec<Cell>
        = first:field() more:([c if c == mark] one:field() { one })+ &stop() { [vec![first], more].concat() }
    rule field() -> Cell = _ one:cell()? _ { one.unwrap_or(EMPTY) }
    rule cell() -> Cell
        = ['[' | '('] one:(_ one:bare_cell() { one } / " " { Cell::Symbol('.') }) _ [']' | ')'] { one }
        / quote() _ !long_digits() one:bare_cell()? _ quote() { one.unwrap_or(EMPTY) } / bare_cell()
    rule bare_cell() -> Cell
        = digits:$(digit()+) ":"? {? digits.parse().map(Cell::Number).or(Err("a label")) }
        / !(comment() / "-+" / "+-" / "-:") one:symbol() { Cell::Symbol(one) }
    rule symbol() -> char
        = ['.' | 'Q' | 'q' | 'x' | 'X' | 'o' | 'O' | 'D' | 'R']
        / !(alphanumeric() / blank() / ['\0'..=' ' | '─'..='╿']) c:[c if !",;:\"'`[](){}|=/<>?\u{fffd}".contains(c)] { c }

    /// `Solution 2:` promises a solution. Words before a long list are a label too.
    rule label() -> Item
        = label_like(regex!(r"(?i)^\W*(solution|answer|board)\D*\d|^solution:")) own_value()? { Item::Heading }
        / ((measure() / any_label()) own_value()?
            / letter() (letter() / blank())*<3,60> &(long_list() ![_])) { Item::Words }
    rule any_label()
        = quote()? letter() (!"->" (letter() / [' ' | '_' | '.' | '\'' | '-']))*<,60>
            (['[' | '#']? _ digit()+ ((" of " / "/" / "][") digit()+)? "]"? letter()*)? quote()? _ assignment()
    rule label_like(kind: &Regex) = text:$(any_label()) {? kind.find(text).map(drop).ok_or("a label") }
    /// A short number may be the label's own, as in `Solution: 2`.
    rule own_value() = _ (!(digit()*<4>) lone() / "{" _ "}" / quote()*<2> / "null" / "None")
    /// The label of a figure, with that figure: `time: 3 ms` or `shape: (8, 8)`, but not `total: 2 4 1 3`.
    rule measure()
        = label_like(regex!(r"(?ix)^\D* (time|elapsed|secs|seconds|node|size|shape|error|warn|count|total|steps|calls
            |attempts|iterations|backtracks|seed) \D*$")) _
            (opening() pair(<gap() {}>) closing() !(gap()? opening()) / &digit() !(long_list() / fen()) prose())?
    rule long_list() = number() **<4,> gap()

    /// Any other text, as far as the next label or placement that stands out from it.
    rule prose() = token() (!(any_label() / worded_pair() / misleading() / [' ' | '"'] fen() / bracketed()) token())*
    rule token() = alphanumeric()+ "()"? / [_]
    rule bracketed() = "[]" / "()" / "(" _ (list() / pairs()) &pause() / ['[' | '{'] opening()*<,4> _ quote()? placement()
    /// `empty(1,1)` beside `queen(1,2)`, the `[1]` that R prints, and `blocked: a4` look like queens, but are none.
    rule misleading()
        = (!['q' | 'Q' | 'p' | 'P'] letter()+ "(" pair(<"," _>) ")" / "List()" / "[" digit()+ ","? "]" " "+ digit()
            / ['b' | 'B'] "lock" any_label() _ (square() / opening())) [_]*
    /// A solution's own number, as in `1.`, `#1`, `*** 1 ***` and the first column of a table.
    rule serial()
        = ("#" digit()+ ":"? / digit()+ ([':' | '.' | ')' | '-'] / " =>")) (blank()+ !(digit()+ ".") / ![_])
        / ['-' | '=' | '*' | '#' | '~']*<2,> " " digit()+ " " ['-' | '=' | '*' | '#' | '~']+ ![_]
        / (bar() _ digit()+ _ &(bar() _ opening()* long_list())) / "[" digit()+ "]" ":"? " "+ &opening()
    rule time() = "["? (digit()*<4> (['-' | '/'] digit()*<2>)*<2> "T"? / clock()) "]"?
    rule clock() = digit()+ (":" digit()*<2>)*<2> (['.' | ','] digit()+)? "Z"?
    rule comment() = ("//" / "?-" / "#" _ !(symbol()*<2>) letter()*<2>) [_]*

    /// What may follow a row, and what any other placement. More numbers or cells would make it a part of one.
    rule stop() = !more_cells() blank()* (![_] / closing() / quote() / ";" / "," !(_ digit()) / comment())
    rule pause() = stop() / "."? blank()* (![_] / opening() / any_label()) / ";" _ number() **<4,> (_ "," _)
    rule more_cells() = _ [',' | ';'] _ cell() _ ([',' | ';'] / closing() / ![_])
    /// A long run that fails at its end is tried again from each of its parts, so the work has a limit.
    rule step() = {? steps.get().checked_sub(1).map(|left| steps.set(left)).ok_or("less work") }
    rule gap() = step() (blank() / [',' | ';'] / "." ![_])+
    rule word(kind: &Regex) = text:$(letter()+) {? kind.find(text).map(drop).ok_or("a word") }
    rule assignment() = "=>" / "->" / [':' | '：' | '=']
    rule opening() = ['[' | '(' | '{']
    rule closing() = [']' | ')' | '}']
    rule quote() = ['"' | '\'']
    rule bar() = ['|' | '│' | '┃' | '║']
    rule blank() = [c if c.is_whitespace()]
    rule _ = step() [c if c.is_whitespace() && c != '\t']*
    rule digit() = ['0'..='9']
    rule letter() = [c if c.is_alphabetic()]
    rule alphanumeric() = letter() / digit()
}}
