// The source of spring-tides.pdf: `typst compile examples/spring-tides.typ`.
// The table holds the root of the mean of the two solar variances in σ²(XᵀX)⁻¹, for the model of section 2.
#let title = "How Long Must a Tide Gauge Run? Separating the Lunar and Solar Tides"
#set document(title: title, author: "The zkwiki contributors", date: datetime(year: 2026, month: 12, day: 25))
#set page(paper: "a5", margin: 1.7cm, numbering: "1", header: text(8pt)[zkwiki examples #h(1fr) Lunar and solar tides])
#counter(page).update(101)
#set text(10pt, lang: "en")
#set par(justify: true)
#set heading(numbering: "1")

#align(center)[
  #text(16pt, weight: "bold", hyphenate: false, title)

  The zkwiki contributors
]

#heading(numbering: none)[Abstract]

The tide on most coasts is dominated by two waves, one raised by the moon and one by the sun, whose periods differ by
only 25 minutes. We compute how precisely a least-squares fit can separate them from a short record of hourly readings.
With a noise of 10 cm, one day of readings leaves the solar amplitude uncertain by 25 cm, while 15 days reduce the
uncertainty to 0.75 cm. A survey should therefore cover at least one full cycle of spring and neap tides.

= Introduction

A harbour survey often has a tide gauge for a few days only, and must still predict the water level for the rest of the
year. Harmonic analysis is the method that describes the water level as a sum of waves with known periods and unknown
amplitudes and phases. A tidal constituent is one such wave, with a period that is fixed by the motions of the earth,
the moon and the sun. Because the periods are known in advance, the fit is linear and has a single solution.

The difficulty is that the two largest constituents are nearly alike. The principal lunar constituent has a period of
12.42 hours, and the principal solar constituent has a period of exactly 12 hours. Over a single day the two waves
hardly drift apart, so a fit cannot tell how much of the tide belongs to each.

= Method

We model the water level as a constant, a lunar wave with an amplitude of 1.00 m, and a solar wave with an amplitude of
0.46 m. A spring tide is the large tide that occurs when the lunar and solar waves are in step. A neap tide is the small
tide that occurs when the two waves oppose each other. The pattern repeats every 14.77 days, as @beat shows.

#figure(
  box(width: 10cm, height: 3cm, stroke: 0.4pt, {
    let level(hours) = calc.cos(2 * calc.pi * hours / 12.4206) + 0.46 * calc.cos(2 * calc.pi * hours / 12)
    let point(step) = (10cm * step / 720, 1.5cm - 0.9cm * level(step / 2))
    place(curve(stroke: 0.6pt + blue, curve.move(point(0)), ..range(1, 721).map(step => curve.line(point(step)))))
  }),
  caption: [The modelled water level over 15 days, from one spring tide through a neap tide to the next.],
) <beat>

The gauge is read once an hour, and each reading has an independent error with a standard deviation of 10 cm. We derive
the standard error of the solar amplitude from the covariance of the least-squares fit, so no random simulation is
needed. The calculation is repeated for records of 1, 3, 7, 15 and 30 days.

= Results

In the model, the tidal range is 2.92 m at spring tide and 1.08 m at neap tide. The standard error of the solar
amplitude falls steeply during the first week of the record (@errors). After one day the error is 25 cm, which is more
than half of the amplitude that is being measured. After seven days the error is 1.47 cm.

#figure(
  table(
    columns: 3,
    table.header[Days][Readings][Standard error (cm)],
    [1], [24], [24.97],
    [3], [72], [4.67],
    [7], [168], [1.47],
    [15], [360], [0.75],
    [30], [720], [0.53],
  ),
  caption: [The standard error of the solar amplitude, by length of the record.],
) <errors>

From 15 days onwards, the error is the same as it would be if the lunar wave did not exist. Beyond that point a longer
record helps only by averaging the noise, so doubling the record to 30 days lowers the error by just 29%.

= Discussion

The Rayleigh criterion is the rule that a record must last long enough for two waves to drift apart by one full cycle.
Our results agree with this rule, and show that it is cautious when the noise is low, since half a cycle already gives a
usable estimate. Real errors are not independent, because wind and air pressure raise the sea for days at a time. The
figures here are therefore a lower bound on the uncertainty of a real survey.

A real tide also has many smaller constituents, which this model leaves out. One of them lies so close to the solar wave
that about half a year of readings is needed to separate the two. Whether its amplitude can be borrowed from a nearby
permanent gauge depends on the coast.

= Conclusion

A tide gauge should run for at least 15 days before its readings are used to predict the tide. A shorter record
confuses the lunar wave with the solar wave, and a longer one brings only a modest gain in precision.
