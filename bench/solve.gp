\\ The peer of bench/solve.py: every fixed point by a resultant and real roots, without rounding
\\ proofs or tests for ties. The polynomials are written out, so no time goes into rational functions.

\\ With `whole`, also the Jacobian, the eigenvalues and the exponents.
fixed_points(r, p, q, a, b, d, whole) =
{
  my(s = p + q, t = 1 - s, found = List());
  my(xr = 'x + s*r*d, xb = 1 - 'x + s*(1 - r)*d, yr = 'y + s*r*d, yb = 1 - 'y + s*(1 - r)*d);
  my(d1 = xr*a + xb*(1 - b), d2 = xr*(1 - a) + xb*b);
  my(d3 = yr*a + yb*(1 - a), d4 = yr*(1 - b) + yb*b, z = xr*d3 + xb*d4);
  my(f = ((q*r - 'x)*d1*d2 + xr*p*(r*a*d2 + (1 - r)*(1 - a)*d1))*z + t*xr*d3*d1*d2);
  my(g = ((p*r - 'y)*d3*d4 + yr*q*(r*a*d4 + (1 - r)*(1 - b)*d3))*z + t*yr*d1*d3*d4);
  f /= content(content(f));
  g /= content(content(g));
  my(f0 = polcoef(f, 0, 'y), f1 = polcoef(f, 1, 'y));
  foreach(polrootsreal(polresultant(f, g, 'y), [0, 1]), u,
    my(v = -subst(f0, 'x, u)/subst(f1, 'x, u));
    if(v < 0 || v > 1, next);
    my([x1, x2, e1, e2] = subst([xr, xb, d1, d2], 'x, u));
    my([y1, y2, e3, e4] = subst([yr, yb, d3, d4], 'y, v));
    my(i = 1/(x1*e3 + x2*e4), k = t*i);
    my(w1 = p*r/e1, w2 = p*(1 - r)/e2, w3 = q*r/e3, w4 = q*(1 - r)/e4);
    my(rates = [w1*a + w2*(1 - a) + k*e3, w3*a + w4*(1 - b) + k*e1,
                w1*(1 - b) + w2*b + k*e4, w3*(1 - a) + w4*b + k*e2]);
    if(!whole, listput(found, concat([u, v], rates)); next);
    my(m = k*i, sx = 1 + s*d);
    my(j = sx*[w1*a*(1 - b)/e1 + w2*(1 - a)*b/e2 + m*e3*e4, m*x1*x2*(a + b - 1),
               m*y1*y2*(a + b - 1), w3*a*(1 - a)/e3 + w4*(1 - b)*b/e4 + m*e1*e2]);
    my(gap = sqrt((j[1] - j[4])^2 + 4*j[2]*j[3]));
    listput(found, concat([[u, v], j, [j[1] + j[4] + gap, j[1] + j[4] - gap]/2, rates,
                           [1 + 1/rate | rate <- rates]])));
  Vec(found);
}

sweep(r, p, q, a, b, d, count, whole) =
{
  for(n = 0, count - 1,
    my(found = fixed_points(r, p, q, a, b, d + n/1000, whole));
    if(whole, print(found)));
}
